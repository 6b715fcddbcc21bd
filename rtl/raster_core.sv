// A rasterizer that stands alone: snapped triangles in, groups of quads out.
//   setup -> walker -> edge unit -> quad emitter
// The tag carries whatever rides along, such as a depth plane. docs/rtl.md describes the ports.
module raster_core #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int GuardBandBits = 18,
  parameter int SubpixelBits = 8,
  parameter int CullSmall = 1,
  parameter int SetupLatency = 5,
  parameter int SetupQueue = 8,
  parameter int Tile0 = 32,
  parameter int Tile1 = 8,
  parameter int Tile2 = 0,
  parameter int ShortPath = 1,
  parameter int WalkerLatency = 1,
  parameter int WalkerQueue = 8,
  parameter int SamplesPerCycle = 1,
  parameter int EdgeLatency = 3,
  parameter int EdgeQueue = 2,
  parameter int QuadsPerCycle = 4,
  parameter int QuadLatency = 1,
  parameter int QuadQueue = 4,
  parameter int TagBits = 16,
  localparam int PixelBits = raster_pkg::PixelBits,
  localparam int StepBits = raster_pkg::SetupStepBits,
  localparam int Lanes = StampWidth * StampHeight,
  localparam int GroupMaskBits = raster_pkg::MaxSamples * 4 * QuadsPerCycle,
  localparam int VertexBits = GuardBandBits + SubpixelBits,
  localparam int SlopeBits = VertexBits + 1,
  localparam int EdgeBits = 2 * SlopeBits
) (
  input  logic                     clk_i,
  input  logic                     rst_ni,
  input  logic [2:0]               samples_log2_i,  // Changes only while the core is idle.

  input  logic                     triangle_valid_i,
  output logic                     triangle_ready_o,
  input  logic [3*VertexBits-1:0]  triangle_x_i,
  input  logic [3*VertexBits-1:0]  triangle_y_i,
  input  logic [PixelBits-1:0]     triangle_x0_i,
  input  logic [PixelBits-1:0]     triangle_y0_i,
  input  logic [PixelBits-1:0]     triangle_x1_i,
  input  logic [PixelBits-1:0]     triangle_y1_i,
  input  logic [1:0]               triangle_cull_i,
  input  logic [StepBits-1:0]      triangle_steps_i,
  input  logic [TagBits-1:0]       triangle_tag_i,

  output logic                     group_valid_o,
  input  logic                     group_ready_i,
  output logic [PixelBits-1:0]     group_x_o,
  output logic [PixelBits-1:0]     group_y_o,
  output logic [3*EdgeBits-1:0]    group_origin_o,
  output logic [Lanes/4-1:0]       group_quads_o,
  output logic [GroupMaskBits-1:0] group_mask_o,
  output logic [TagBits-1:0]       group_tag_o,

  // For performance counters: a bit each for setup (the lowest), walker, edge and quad.
  output logic [3:0]               busy_o,
  output logic [3:0]               blocked_o,
  output logic                     idle_o  // It holds nothing.
);
  logic region_valid, region_ready, tile_valid, tile_ready, stamp_valid, stamp_ready, tile_inside;
  logic [3*SlopeBits-1:0] region_a, region_b, tile_a, tile_b;
  logic [2:0] region_bias, tile_bias;
  logic [3*EdgeBits-1:0] region_origin, tile_origin, stamp_origin;
  logic [PixelBits-1:0] region_x0, region_y0, region_x1, region_y1;
  logic [PixelBits-1:0] tile_x0, tile_y0, tile_x1, tile_y1, stamp_x, stamp_y;
  logic [raster_pkg::MaxSamples*Lanes-1:0] stamp_mask;
  logic [TagBits-1:0] region_tag, tile_tag, stamp_tag;

  logic [$clog2(SetupLatency+SetupQueue)-1:0] setup_level;
  logic [$clog2(WalkerLatency+WalkerQueue)-1:0] walker_level;
  logic [$clog2(EdgeLatency+EdgeQueue)-1:0] edge_level;
  logic [$clog2(QuadLatency+QuadQueue)-1:0] quad_level;

  logic unused_swapped;
  logic [EdgeBits-2:0] unused_area;
  logic [3:0] unused_frozen;

  raster_setup #(
    .StampWidth(StampWidth), .StampHeight(StampHeight), .TagBits(TagBits),
    .GuardBandBits(GuardBandBits), .SubpixelBits(SubpixelBits),
    .CullSmall(CullSmall), .Latency(SetupLatency), .Queue(SetupQueue)
  ) u_setup (
    .clk_i, .rst_ni, .samples_log2_i,
    .triangle_valid_i, .triangle_ready_o, .triangle_x_i, .triangle_y_i,
    .triangle_x0_i, .triangle_y0_i, .triangle_x1_i, .triangle_y1_i,
    .triangle_cull_i, .triangle_steps_i, .triangle_tag_i,
    .region_valid_o(region_valid), .region_ready_i(region_ready), .region_tag_o(region_tag),
    .region_a_o(region_a), .region_b_o(region_b), .region_bias_o(region_bias),
    .region_x0_o(region_x0), .region_y0_o(region_y0), .region_origin_o(region_origin),
    .region_x1_o(region_x1), .region_y1_o(region_y1),
    .region_swapped_o(unused_swapped), .region_area_o(unused_area),
    .busy_o(busy_o[0]), .blocked_o(blocked_o[0]), .level_o(setup_level), .frozen_o(unused_frozen[0])
  );

  raster_walker #(
    .StampWidth(StampWidth), .StampHeight(StampHeight), .TagBits(TagBits),
    .GuardBandBits(GuardBandBits), .SubpixelBits(SubpixelBits),
    .Tile0(Tile0), .Tile1(Tile1), .Tile2(Tile2), .ShortPath(ShortPath),
    .Latency(WalkerLatency), .Queue(WalkerQueue)
  ) u_walker (
    .clk_i, .rst_ni,
    .region_valid_i(region_valid), .region_ready_o(region_ready), .region_tag_i(region_tag),
    .region_a_i(region_a), .region_b_i(region_b), .region_bias_i(region_bias),
    .region_x0_i(region_x0), .region_y0_i(region_y0), .region_origin_i(region_origin),
    .region_x1_i(region_x1), .region_y1_i(region_y1),
    .tile_valid_o(tile_valid), .tile_ready_i(tile_ready), .tile_tag_o(tile_tag),
    .tile_a_o(tile_a), .tile_b_o(tile_b), .tile_bias_o(tile_bias), .tile_origin_o(tile_origin),
    .tile_x0_o(tile_x0), .tile_y0_o(tile_y0), .tile_x1_o(tile_x1), .tile_y1_o(tile_y1),
    .tile_inside_o(tile_inside),
    .busy_o(busy_o[1]), .blocked_o(blocked_o[1]), .level_o(walker_level),
    .frozen_o(unused_frozen[1])
  );

  raster_edge_unit #(
    .StampWidth(StampWidth), .StampHeight(StampHeight), .TagBits(TagBits),
    .GuardBandBits(GuardBandBits), .SubpixelBits(SubpixelBits),
    .SamplesPerCycle(SamplesPerCycle), .Latency(EdgeLatency), .Queue(EdgeQueue)
  ) u_edge (
    .clk_i, .rst_ni, .samples_log2_i,
    .tile_valid_i(tile_valid), .tile_ready_o(tile_ready), .tile_tag_i(tile_tag),
    .tile_a_i(tile_a), .tile_b_i(tile_b), .tile_bias_i(tile_bias), .tile_origin_i(tile_origin),
    .tile_x0_i(tile_x0), .tile_y0_i(tile_y0), .tile_x1_i(tile_x1), .tile_y1_i(tile_y1),
    .tile_inside_i(tile_inside),
    .stamp_valid_o(stamp_valid), .stamp_ready_i(stamp_ready), .stamp_tag_o(stamp_tag),
    .stamp_x_o(stamp_x), .stamp_y_o(stamp_y), .stamp_origin_o(stamp_origin),
    .stamp_mask_o(stamp_mask),
    .busy_o(busy_o[2]), .blocked_o(blocked_o[2]), .level_o(edge_level), .frozen_o(unused_frozen[2])
  );

  raster_quad_emitter #(
    .StampWidth(StampWidth), .StampHeight(StampHeight), .TagBits(TagBits),
    .GuardBandBits(GuardBandBits), .SubpixelBits(SubpixelBits),
    .QuadsPerCycle(QuadsPerCycle), .Latency(QuadLatency), .Queue(QuadQueue)
  ) u_quad (
    .clk_i, .rst_ni,
    .stamp_valid_i(stamp_valid), .stamp_ready_o(stamp_ready), .stamp_tag_i(stamp_tag),
    .stamp_x_i(stamp_x), .stamp_y_i(stamp_y), .stamp_origin_i(stamp_origin),
    .stamp_mask_i(stamp_mask),
    .group_valid_o, .group_ready_i, .group_x_o, .group_y_o, .group_origin_o,
    .group_quads_o, .group_mask_o, .group_tag_o,
    .busy_o(busy_o[3]), .blocked_o(blocked_o[3]), .level_o(quad_level), .frozen_o(unused_frozen[3])
  );

  assign idle_o = {setup_level, walker_level, edge_level, quad_level} == '0;

endmodule
