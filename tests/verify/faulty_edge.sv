// Our edge unit with the fault that the file `fault`, in the current folder, names as it starts. So
// one build serves every test.
module faulty_edge (
  input  logic         clk_i, rst_ni,
  input  logic         tile_valid_i, tile_inside_i, stamp_ready_i,
  output logic         tile_ready_o, stamp_valid_o, frozen_o,
  input  logic [80:0]  tile_a_i, tile_b_i,
  input  logic [2:0]   tile_bias_i, samples_log2_i,
  input  logic [161:0] tile_origin_i,
  input  logic [14:0]  tile_x0_i, tile_y0_i, tile_x1_i, tile_y1_i,
  input  logic [15:0]  tile_tag_i,
  output logic [14:0]  stamp_x_o, stamp_y_o,
  output logic [161:0] stamp_origin_o,
  output logic [255:0] stamp_mask_o,
  output logic [15:0]  stamp_tag_o
);
  logic [127:0] fault;
  initial begin
    int file;
    fault = '0;
    file = $fopen("fault", "r");
    if (file != 0) begin
      if ($fscanf(file, "%s", fault) != 1) $stop;
      $fclose(file);
    end
  end

  logic valid, frozen, was_stalled, was_reset = 1'b0;
  logic [7:0] never_reset;
  logic [255:0] mask;
  logic [161:0] origin;
  int given = 0;

  always_comb begin
    origin = tile_origin_i;
    if (fault == "narrow") origin[53:50] = {4{origin[49]}};
  end

  raster_edge_unit u_unit (
    .rst_ni(rst_ni || (fault == "one_reset" && was_reset)),
    .tile_bias_i(fault == "inclusive" ? '0 : tile_bias_i), .tile_origin_i(origin),
    .stamp_valid_o(valid), .stamp_ready_i(stamp_ready_i || (fault == "no_stall" && was_stalled)),
    .stamp_mask_o(mask), .frozen_o(frozen), .busy_o(), .blocked_o(), .level_o(), .*
  );

  assign stamp_mask_o = mask ^ 256'(fault == "no_reset" && never_reset != '0);
  assign frozen_o = fault == "frozen" || (frozen && fault == "");
  assign stamp_valid_o = fault == "silent" ? 1'b0
                       : fault == "extra" ? rst_ni
                       : fault == "peeks" ? valid && (stamp_ready_i || was_stalled) : valid;

  always_ff @(posedge clk_i) begin
    was_stalled <= rst_ni && valid && !stamp_ready_i;
    was_reset <= was_reset || (rst_ni && tile_valid_i);
    never_reset <= never_reset | {8{&never_reset}};
    if (rst_ni && valid && stamp_ready_i) begin
      given <= given + 1;
      if (fault == "finish" && given == 2) $finish;
      if (fault == "asserts") FewStamps_A : assert (given < 2);
      if (fault == "chatty" && given == 0) begin
        $display("displayed");
        $fdisplay(32'h8000_0001, "written");
      end
    end
  end

endmodule
