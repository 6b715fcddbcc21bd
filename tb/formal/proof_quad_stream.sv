// The quad emitter sends each covered quad of a stamp once, in lane order, and no empty one. A
// stamp's coverage is one sample in each quad or none; the sample and its lane are any.
module proof_quad_stream #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int QuadsPerCycle = 4,
  parameter int Latency = 1,
  parameter int Queue = 4
) (
  input logic clk_i
);
  localparam int Lanes = StampWidth * StampHeight;
  localparam int Quads = Lanes / 4;

  (* anyconst *) logic [$clog2(Quads)-1:0] quad;
  (* anyconst *) logic [3:0] sample;
  (* anyconst *) logic [1:0] lane;

  logic rst_ni, stamp_valid_i, stamp_ready_o, group_valid_o, group_ready_i;
  logic [1:0] stamp_tag_i, group_tag_o;
  logic [Quads-1:0] covered, watched, group_quads_o;
  logic [raster_pkg::MaxSamples*Lanes-1:0] stamp_mask_i;

  for (genvar i = 0; i < raster_pkg::MaxSamples * Lanes; i++) begin : g_mask
    assign stamp_mask_i[i] = covered[i%Lanes/4] && lane == i % 4 && sample == i / Lanes;
  end

  proof_stream #(.ItemBits(Quads), .ResultBits(Quads), .Patience(Latency)) u_stream (
    .clk_i, .rst_no(rst_ni), .working_i(1'b0),
    .item_valid_o(stamp_valid_i), .item_ready_i(stamp_ready_o), .item_o(covered),
    .item_tag_o(stamp_tag_i),
    .result_valid_i(group_valid_o), .result_ready_o(group_ready_i), .result_i(group_quads_o),
    .result_tag_i(group_tag_o),
    .watched_o(watched), .owed_i(watched[quad]), .allowed_i(watched[quad]), .correct_i(1'b1),
    .holds_part_i(group_quads_o[quad]), .earlier_i((group_quads_o & ~('1 << quad)) != '0)
  );

  raster_quad_emitter #(
    .StampWidth(StampWidth), .StampHeight(StampHeight), .QuadsPerCycle(QuadsPerCycle),
    .Latency(Latency), .Queue(Queue), .TagBits(2)
  ) u_emitter (
    .clk_i, .rst_ni, .stamp_valid_i, .stamp_ready_o, .stamp_tag_i, .stamp_mask_i,
    .group_valid_o, .group_ready_i, .group_tag_o, .group_quads_o
  );

endmodule
