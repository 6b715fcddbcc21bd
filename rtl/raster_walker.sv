// Walks a region's tiles, one a cycle, row by row at each level: it rejects a tile, descends into
// it, or at the last level emits it. The region is accepted with its last step. docs/rtl.md
// describes the ports.
module raster_walker #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int GuardBandBits = 18,
  parameter int SubpixelBits = 8,
  parameter int Tile0 = 32,  // Falling powers of two; 0 for a level that is not there.
  parameter int Tile1 = 8,
  parameter int Tile2 = 0,
  parameter int ShortPath = 1,  // A box inside one last-level tile starts at that level.
  parameter int Latency = 1,  // At least 1.
  parameter int Queue = 8,  // At least 2.
  parameter int TagBits = 16,
  localparam int PixelBits = raster_pkg::PixelBits,
  localparam int SlopeBits = GuardBandBits + SubpixelBits + 1,
  localparam int EdgeBits = 2 * SlopeBits,
  localparam int LevelBits = $clog2(Latency + Queue)
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  input  logic                   region_valid_i,
  output logic                   region_ready_o,
  input  logic [3*SlopeBits-1:0] region_a_i,
  input  logic [3*SlopeBits-1:0] region_b_i,
  input  logic [2:0]             region_bias_i,
  input  logic [3*EdgeBits-1:0]  region_origin_i,
  input  logic [PixelBits-1:0]   region_x0_i,
  input  logic [PixelBits-1:0]   region_y0_i,
  input  logic [PixelBits-1:0]   region_x1_i,
  input  logic [PixelBits-1:0]   region_y1_i,
  input  logic [TagBits-1:0]     region_tag_i,

  output logic                   tile_valid_o,
  input  logic                   tile_ready_i,
  output logic [3*SlopeBits-1:0] tile_a_o,
  output logic [3*SlopeBits-1:0] tile_b_o,
  output logic [2:0]             tile_bias_o,
  output logic [3*EdgeBits-1:0]  tile_origin_o,
  output logic [PixelBits-1:0]   tile_x0_o,
  output logic [PixelBits-1:0]   tile_y0_o,
  output logic [PixelBits-1:0]   tile_x1_o,
  output logic [PixelBits-1:0]   tile_y1_o,
  output logic                   tile_inside_o,
  output logic [TagBits-1:0]     tile_tag_o,

  output logic                   busy_o,
  output logic                   blocked_o,
  output logic [LevelBits-1:0]   level_o,
  output logic                   frozen_o
);
  localparam int Levels = Tile1 == 0 ? 1 : Tile2 == 0 ? 2 : 3;
  localparam int SideLogs = $clog2(Tile0) | $clog2(Tile1) << 4 | $clog2(Tile2) << 8;
  localparam int LeafLog = SideLogs >> (4 * Levels - 4);
  localparam logic [Levels-1:0] Top = Levels'(1);
  localparam logic [Levels-1:0] Leaf = Top << (Levels - 1);

  // Tests drop the subpixel bits, which whole pixels cannot carry into the sign.
  localparam int TermBits = SlopeBits + PixelBits;
  localparam int WholeBits = EdgeBits - SubpixelBits;
  localparam int TestBits = (WholeBits > TermBits ? WholeBits : TermBits) + 1;
  localparam int RegionBits = TagBits + 4 * PixelBits + 3 + 6 * SlopeBits + 3 * EdgeBits;

  // Levels are one-hot. `level_q` is 0 before a region's first step.
  logic [Levels-1:0] level_q, level, entered, resumed, across, down;
  logic [2:0] best_negative, worst_negative;
  logic rejects, descends, emits, has_room, in_one_tile;

  for (genvar i = 0; i < 2; i++) begin : g_axis
    logic [PixelBits-1:0] box_first, box_end, tile_first, tile_end;
    logic [Levels-1:0] advance, restart, more;
    logic [$clog2(Tile0)-1:0] lead;
    logic at_first;

    assign box_first = i == 0 ? region_x0_i : region_y0_i;
    assign box_end = i == 0 ? region_x1_i : region_y1_i;
    assign advance = !busy_o ? '0 : i == 0 ? across : down;
    assign restart = !busy_o ? '0 : i == 0 ? entered | down : entered;

    raster_walker_axis #(
      .Levels(Levels), .SideLogs(SideLogs), .StampSide(i == 0 ? StampWidth : StampHeight)
    ) u_axis (
      .clk_i, .clear_i(!rst_ni || region_ready_o), .advance_i(advance), .restart_i(restart),
      .level_i(level), .box_first_i(box_first), .box_end_i(box_end),
      .more_o(more), .at_first_o(at_first), .lead_o(lead),
      .tile_first_o(tile_first), .tile_end_o(tile_end)
    );
  end

  function automatic logic [TestBits-1:0] widen(input logic [TermBits-1:0] term);
    widen = {{(TestBits - TermBits) {term[TermBits-1]}}, term};
  endfunction

  for (genvar i = 0; i < 3; i++) begin : g_edge
    logic [EdgeBits-1:0] origin, biased, tile_origin;
    logic [TestBits-1:0] whole, best, worst;

    for (genvar j = 0; j < 2; j++) begin : g_term
      logic [TermBits-1:0] greater, lesser, stamp;

      raster_walker_term #(.Levels(Levels), .SideLogs(SideLogs), .SlopeBits(SlopeBits)) u_term (
        .clk_i, .descend_i(busy_o && descends),
        .advance_i(g_axis[j].advance), .restart_i(g_axis[j].restart),
        .at_first_i(g_axis[j].at_first), .level_i(level), .lead_i(g_axis[j].lead),
        .slope_i(j == 0 ? region_a_i[i*SlopeBits+:SlopeBits] : region_b_i[i*SlopeBits+:SlopeBits]),
        .best_o(greater), .worst_o(lesser), .stamp_o(stamp)
      );
    end

    assign origin = region_origin_i[i*EdgeBits+:EdgeBits];
    assign biased = origin - EdgeBits'(region_bias_i[i]);
    assign whole =
        {{(TestBits - WholeBits) {biased[EdgeBits-1]}}, WholeBits'(biased >> SubpixelBits)};
    assign best = whole + widen(g_term[0].greater + g_term[1].greater);
    assign worst = whole + widen(g_term[0].lesser + g_term[1].lesser);
    assign best_negative[i] = best[TestBits-1];
    assign worst_negative[i] = worst[TestBits-1];
    assign tile_origin =
        origin + {WholeBits'(widen(g_term[0].stamp + g_term[1].stamp)), SubpixelBits'(0)};
  end

  assign in_one_tile =
      (region_x0_i ^ (region_x1_i - 1'b1)) >> LeafLog == '0 &&
      (region_y0_i ^ (region_y1_i - 1'b1)) >> LeafLog == '0;
  assign level = level_q != '0 ? level_q : ShortPath != 0 && in_one_tile ? Leaf : Top;

  assign rejects = best_negative != '0;
  assign descends = !rejects && level != Leaf;
  assign emits = !rejects && level == Leaf;

  // A step that does not descend resumes the deepest level, from its own up, that has tiles left.
  logic [Levels-1:0] unfinished;

  assign unfinished = descends ? '0 : (g_axis[0].more | g_axis[1].more) & (level | (level - 1'b1));
  assign resumed = unfinished & ~(unfinished >> 1) & ~(unfinished >> 2);
  assign entered = descends ? level << 1 : '0;
  assign across = resumed & g_axis[0].more;
  assign down = resumed & ~g_axis[0].more;

  assign blocked_o = region_valid_i && emits && !has_room;
  assign busy_o = region_valid_i && !blocked_o;
  assign region_ready_o = busy_o && (entered | resumed) == '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) level_q <= '0;
    else if (busy_o) level_q <= entered | resumed;
  end

  logic moving;
  logic [RegionBits:0] tile;

  raster_buffer #(.Width(RegionBits + 1), .Latency(Latency), .Queue(Queue)) u_buffer (
    .clk_i, .rst_ni, .valid_i(region_valid_i && emits), .ready_o(has_room),
    .data_i({region_tag_i, worst_negative == '0,
             g_axis[0].tile_first, g_axis[1].tile_first, g_axis[0].tile_end, g_axis[1].tile_end,
             region_bias_i, region_a_i, region_b_i,
             g_edge[2].tile_origin, g_edge[1].tile_origin, g_edge[0].tile_origin}),
    .valid_o(tile_valid_o), .ready_i(tile_ready_i), .data_o(tile), .level_o, .moving_o(moving)
  );

  assign {tile_tag_o, tile_inside_o, tile_x0_o, tile_y0_o, tile_x1_o, tile_y1_o, tile_bias_o,
          tile_a_o, tile_b_o, tile_origin_o} = tile;
  assign frozen_o = !moving && !busy_o;

  raster_link_check #(.Width(RegionBits)) u_region_check (
    .clk_i, .rst_ni, .valid_i(region_valid_i), .ready_i(region_ready_o),
    .data_i({region_a_i, region_b_i, region_bias_i, region_origin_i, region_x0_i, region_y0_i,
             region_x1_i, region_y1_i, region_tag_i})
  );
  raster_link_check #(.Width(RegionBits + 1)) u_tile_check (
    .clk_i, .rst_ni, .valid_i(tile_valid_o), .ready_i(tile_ready_i), .data_i(tile)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (rst_ni && region_valid_i) begin
      BoxIsNotEmpty_A : assert (region_x0_i < region_x1_i && region_y0_i < region_y1_i);
    end
  end
`endif

endmodule
