// The walker's place along one axis: a tile for each level, from the top one down.
module raster_walker_axis #(
  parameter int Levels = 2,
  parameter int SideLogs = 'h35,  // A hex digit for each level's tile, the top one lowest.
  parameter int StampSide = 4,
  localparam int LeadBits = SideLogs & 15,
  localparam int PixelBits = raster_pkg::PixelBits
) (
  input  logic                 clk_i,
  input  logic                 clear_i,    // Every level goes back to its first tile.
  input  logic [Levels-1:0]    advance_i,  // A level moves on by a tile,
  input  logic [Levels-1:0]    restart_i,  // or back to the first that its parent holds.
  input  logic [Levels-1:0]    level_i,    // One-hot: the level under test.

  input  logic [PixelBits-1:0] box_first_i,
  input  logic [PixelBits-1:0] box_end_i,

  output logic [Levels-1:0]    more_o,  // The level's next tile is in the box and the same parent.

  // Whether the tested tile holds the box's first pixel, and how far before its stamp it starts.
  output logic                 at_first_o,
  output logic [LeadBits-1:0]  lead_o,

  // The last level's tile, cut to the box.
  output logic [PixelBits-1:0] tile_first_o,
  output logic [PixelBits-1:0] tile_end_o
);
  logic [Levels-1:0] at_first;

  for (genvar level = 0; level < Levels; level++) begin : g_level
    localparam int Log = (SideLogs >> (4 * level)) & 15;
    localparam logic [LeadBits-1:0] OwnStamps = LeadBits'((1 << Log) - StampSide);

    // The index means nothing while the tile is the first.
    logic [PixelBits-Log-1:0] index_q, next, parent_index;
    logic at_first_q, parent_at_first, ends_parent, ends_box;
    logic [LeadBits-1:0] stamps;  // The tested level's, if that is this one or one above.

    assign next = (at_first_q ? box_first_i[PixelBits-1:Log] : index_q) + 1'b1;
    assign ends_box = {next, Log'(0)} >= box_end_i;
    assign at_first[level] = at_first_q;
    assign more_o[level] = !ends_box && !ends_parent;

    if (level == 0) begin : g_top
      assign parent_at_first = 1'b1;
      assign parent_index = index_q;
      assign ends_parent = 1'b0;
      assign stamps = OwnStamps;
    end else begin : g_child
      localparam int Gap = ((SideLogs >> (4 * level - 4)) & 15) - Log;
      assign parent_at_first = g_level[level-1].at_first_q;
      assign parent_index = {g_level[level-1].index_q, Gap'(0)};
      assign ends_parent = next[Gap-1:0] == '0;
      assign stamps = level_i[level] ? OwnStamps : g_level[level-1].stamps;
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) at_first_q <= 1'b1;
      else if (advance_i[level]) at_first_q <= 1'b0;
      else if (restart_i[level]) at_first_q <= parent_at_first;

      if (advance_i[level]) index_q <= next;
      else if (restart_i[level]) index_q <= parent_index;
    end

    if (level == Levels - 1) begin : g_leaf
      assign tile_first_o = at_first_q ? box_first_i : {index_q, Log'(0)};
      assign tile_end_o = ends_box ? box_end_i : {next, Log'(0)};
    end
  end

  assign at_first_o = (at_first & level_i) != '0;
  assign lead_o = box_first_i[LeadBits-1:0] & g_level[Levels-1].stamps;

endmodule
