// One axis's share of one edge's value, at each level's tile: the slope times the pixels from the
// region's origin to the tile's corner. It follows raster_walker_axis, by addition.
//
// A first tile starts less than a tile before the origin. That product has a few bits on one side,
// and depends on the offer alone, so it lies outside the loop.
module raster_walker_term #(
  parameter int Levels = 2,
  parameter int SideLogs = 'h35,
  parameter int StampSide = 4,
  parameter int SlopeBits = 27,
  localparam int PixelBits = raster_pkg::PixelBits,
  localparam int TermBits = SlopeBits + PixelBits
) (
  input  logic                 clk_i,
  input  logic [Levels-1:0]    advance_i,
  input  logic [Levels-1:0]    restart_i,
  input  logic [Levels-1:0]    at_first_i,
  input  logic [Levels-1:0]    level_i,  // One-hot: the level under test.

  input  logic [SlopeBits-1:0] slope_i,
  input  logic [PixelBits-1:0] box_first_i,

  output logic [TermBits-1:0]  best_o,   // On the side of the tested tile where it is greater,
  output logic [TermBits-1:0]  worst_o,  // and on the other.
  output logic [TermBits-1:0]  stamp_o   // At the last level's first stamp in the box.
);
  logic [TermBits-1:0] slope, near, far;

  assign slope = {{PixelBits{slope_i[SlopeBits-1]}}, slope_i};

  for (genvar level = 0; level < Levels; level++) begin : g_level
    localparam int Log = (SideLogs >> (4 * level)) & 15;
    localparam logic [PixelBits-1:0] StampsInTile = PixelBits'((1 << Log) - StampSide);

    // `chosen` is the tested level's, if that is this one or one above.
    logic [TermBits-1:0] term_q, term, next, parent, chosen, chosen_next;

    assign term = at_first_i[level] ? -(slope * {SlopeBits'(0), box_first_i & StampsInTile}) : term_q;
    assign next = term + (slope << Log);

    if (level == 0) begin : g_top
      assign parent = term_q;
      assign chosen = level_i[level] ? term : '0;
      assign chosen_next = level_i[level] ? next : '0;
    end else begin : g_child
      assign parent = g_level[level-1].term_q;
      assign chosen = level_i[level] ? term : g_level[level-1].chosen;
      assign chosen_next = level_i[level] ? next : g_level[level-1].chosen_next;
    end

    always_ff @(posedge clk_i) begin
      if (advance_i[level]) term_q <= next;
      else if (restart_i[level]) term_q <= parent;
    end
  end

  assign near = g_level[Levels-1].chosen;
  assign far = g_level[Levels-1].chosen_next;
  assign best_o = slope_i[SlopeBits-1] ? near : far;
  assign worst_o = slope_i[SlopeBits-1] ? far : near;
  assign stamp_o = at_first_i[Levels-1] ? '0 : g_level[Levels-1].term_q;

endmodule
