// One axis's share of one edge's value, at each level's tile: the slope times the pixels from the
// region's origin to the tile's corner. It follows raster_walker_axis, by addition.
//
// A first tile starts less than a tile before the origin. That product has a few bits on one side,
// and takes no running value, so it lies outside the loop.
module raster_walker_term #(
  parameter int Levels = 2,
  parameter int SideLogs = 'h35,
  parameter int SlopeBits = 27,
  localparam int PixelBits = raster_pkg::PixelBits,
  localparam int LeadBits = SideLogs & 15,
  localparam int TermBits = SlopeBits + PixelBits
) (
  input  logic                 clk_i,
  input  logic                 descend_i,   // From the level under test.
  input  logic [Levels-1:0]    advance_i,
  input  logic [Levels-1:0]    restart_i,
  input  logic [Levels-1:0]    level_i,     // One-hot: the level under test.
  input  logic                 at_first_i,  // The tested tile holds the box's first pixel,
  input  logic [LeadBits-1:0]  lead_i,      // and then starts so many pixels before the origin.
  input  logic [SlopeBits-1:0] slope_i,

  output logic [TermBits-1:0]  best_o,   // On the side of the tested tile where it is greater,
  output logic [TermBits-1:0]  worst_o,  // and on the other.
  output logic [TermBits-1:0]  stamp_o   // At a last-level tile's first stamp in the box.
);
  logic [TermBits-1:0] slope, near, far;

  assign slope = {{PixelBits{slope_i[SlopeBits-1]}}, slope_i};

  for (genvar level = 0; level < Levels; level++) begin : g_level
    localparam int Log = (SideLogs >> (4 * level)) & 15;

    // `stored` and `span` are the tested level's, if that is this one or one above.
    logic [TermBits-1:0] term_q, term, parent, stored, span;

    assign term = level_i[level] ? near : term_q;

    if (level == 0) begin : g_top
      assign parent = term;
      assign stored = term_q;
      assign span = slope << Log;
    end else begin : g_child
      assign parent = g_level[level-1].term;
      assign stored = level_i[level] ? term_q : g_level[level-1].stored;
      assign span = level_i[level] ? slope << Log : g_level[level-1].span;
    end

    always_ff @(posedge clk_i) begin
      if (advance_i[level]) term_q <= term + (slope << Log);
      else if (restart_i[level]) term_q <= parent;
      else if (descend_i && level_i[level]) term_q <= near;
    end
  end

  assign near = at_first_i ? -(slope * TermBits'(lead_i)) : g_level[Levels-1].stored;
  assign far = near + g_level[Levels-1].span;
  assign best_o = slope_i[SlopeBits-1] ? near : far;
  assign worst_o = slope_i[SlopeBits-1] ? far : near;
  assign stamp_o = at_first_i ? '0 : g_level[Levels-1].term_q;

endmodule
