// Data for a row of elastic registers, loaded as raster_elastic says. It needs no reset.
module raster_delay #(
  parameter int Width = 8,
  parameter int Depth = 1  // At least 1.
) (
  input  logic             clk_i,
  input  logic [Depth-1:0] load_i,
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  for (genvar i = 0; i < Depth; i++) begin : g_register
    logic [Width-1:0] data_q;
    if (i == 0) begin : g_first
      always_ff @(posedge clk_i) if (load_i[i]) data_q <= data_i;
    end else begin : g_later
      always_ff @(posedge clk_i) if (load_i[i]) data_q <= g_register[i-1].data_q;
    end
  end

  assign data_o = g_register[Depth-1].data_q;

endmodule
