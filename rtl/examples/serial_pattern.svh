// {x, y} of a sample, in sixteenths from the pixel's top-left corner (Direct3D 11.3, 19.2.4).
function automatic logic [7:0] sample_offset(logic [3:0] last, logic [3:0] index);
  logic [15:0][7:0] offsets;
  case (last)
    4'd0: offsets = {8'h88, 120'b0};
    4'd1: offsets = {16'hCC44, 112'b0};
    4'd3: offsets = {32'h62E62AAE, 96'b0};
    4'd7: offsets = {64'h957BD953_3D17BFF1, 64'b0};
    default: offsets = 128'h99755AC7_36ADDBB3_6E81422C_08F4EF10;
  endcase
  return offsets[~index];
endfunction
