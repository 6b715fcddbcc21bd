// Setup sends one region for each triangle that it keeps, and none for the others, whatever decides
// that: the table puts a bit that travels with the triangle in the place of the cull decision.
module proof_setup_stream #(
  parameter int Latency = 5,
  parameter int Queue = 2,
  parameter int StepBits = 2  // Of triangle_steps_i that may be set.
) (
  input logic clk_i
);
  logic rst_ni, triangle_valid_i, triangle_ready_o, region_valid_o, region_ready_i, culled;
  logic [1:0] triangle_tag_i, region_tag_o;
  logic [StepBits-1:0] steps;
  logic [StepBits:0] watched;

  proof_stream #(.ItemBits(StepBits + 1), .Patience(Latency + (1 << StepBits))) u_stream (
    .clk_i, .rst_no(rst_ni), .working_i(1'b0), .item_valid_o(triangle_valid_i),
    .item_ready_i(triangle_ready_o), .item_o({steps, culled}), .item_tag_o(triangle_tag_i),
    .result_valid_i(region_valid_o), .result_ready_o(region_ready_i), .result_i(1'b0),
    .result_tag_i(region_tag_o), .watched_o(watched), .owed_i(!watched[0]), .allowed_i(!watched[0]),
    .holds_part_i(1'b1), .earlier_i(1'b0), .correct_i(1'b1)
  );

  raster_setup #(.GuardBandBits(3), .SubpixelBits(4), .Latency(Latency), .Queue(Queue), .TagBits(2))
      u_setup (
    .clk_i, .rst_ni, .triangle_valid_i, .triangle_ready_o, .triangle_tag_i,
    .triangle_cull_i({1'b0, culled}), .triangle_steps_i(raster_pkg::SetupStepBits'(steps)),
    .region_valid_o, .region_ready_i, .region_tag_o
  );

endmodule
