// Turns a tile into stamps of sample coverage: every stamp that its box touches, row by row, empty
// or not. A stamp takes a pass for each SamplesPerCycle sample indices, or one pass if the tile is
// inside. The tile is accepted with its last pass. docs/rtl.md describes the ports.
module raster_edge_unit #(
  parameter int StampWidth = 4,  // 2, 4 or 8.
  parameter int StampHeight = 4,  // The width or half of it, and at least 2.
  parameter int GuardBandBits = 18,
  parameter int SubpixelBits = 8,  // At least 4.
  parameter int SamplesPerCycle = 1,  // A power of two.
  parameter int Latency = 3,  // At least 3.
  parameter int Queue = 2,  // At least 2.
  parameter int TagBits = 16,
  localparam int PixelBits = raster_pkg::PixelBits,
  localparam int Lanes = StampWidth * StampHeight,
  localparam int MaskBits = raster_pkg::MaxSamples * Lanes,
  localparam int SlopeBits = GuardBandBits + SubpixelBits + 1,
  localparam int EdgeBits = 2 * SlopeBits,
  localparam int LevelBits = $clog2(Latency + Queue)
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  input  logic                   tile_valid_i,
  output logic                   tile_ready_o,
  input  logic [3*SlopeBits-1:0] tile_a_i,
  input  logic [3*SlopeBits-1:0] tile_b_i,
  input  logic [2:0]             tile_bias_i,
  input  logic [3*EdgeBits-1:0]  tile_origin_i,
  input  logic [PixelBits-1:0]   tile_x0_i,
  input  logic [PixelBits-1:0]   tile_y0_i,
  input  logic [PixelBits-1:0]   tile_x1_i,
  input  logic [PixelBits-1:0]   tile_y1_i,
  input  logic                   tile_inside_i,
  input  logic [TagBits-1:0]     tile_tag_i,
  input  logic [2:0]             samples_log2_i,  // Part of the offer.

  output logic                   stamp_valid_o,
  input  logic                   stamp_ready_i,
  output logic [PixelBits-1:0]   stamp_x_o,
  output logic [PixelBits-1:0]   stamp_y_o,
  output logic [3*EdgeBits-1:0]  stamp_origin_o,
  output logic [MaskBits-1:0]    stamp_mask_o,
  output logic [TagBits-1:0]     stamp_tag_o,

  output logic                   busy_o,
  output logic                   blocked_o,
  output logic [LevelBits-1:0]   level_o,
  output logic                   frozen_o
);
  localparam int Registers = Latency - 1;
  localparam int XBits = $clog2(StampWidth);
  localparam int YBits = $clog2(StampHeight);
  localparam int PlaceBits = 2 * PixelBits - XBits - YBits;
  localparam int SideBits = 2 * (XBits + YBits);

  // The issue slot.
  logic has_room, last_step;
  logic [1:0] move;
  logic [PixelBits-XBits-1:0] column;
  logic [PixelBits-YBits-1:0] row;
  logic [3:0] highest_pass, pass;
  logic [XBits-1:0] left, right;
  logic [YBits-1:0] top, bottom;

  assign highest_pass = tile_inside_i ? '0 : ~(4'hF << samples_log2_i) >> $clog2(SamplesPerCycle);
  assign busy_o = tile_valid_i && has_room;
  assign blocked_o = tile_valid_i && !has_room;
  assign tile_ready_o = busy_o && last_step;

  raster_stamp_scan #(.StampWidth(StampWidth), .StampHeight(StampHeight)) u_scan (
    .clk_i, .rst_ni, .step_i(busy_o),
    .x0_i(tile_x0_i), .y0_i(tile_y0_i), .x1_i(tile_x1_i), .y1_i(tile_y1_i),
    .highest_pass_i(highest_pass),
    .move_o(move), .column_o(column), .row_o(row), .pass_o(pass), .last_o(last_step),
    .left_o(left), .top_o(top), .right_o(right), .bottom_o(bottom)
  );

  // The registers. Names that end in _q are in the first, and those in _last in the last. Only a
  // stamp's final pass needs room in the FIFO.
  logic valid_last, fifo_ready, moving, leaves;
  logic [Registers-1:0] load;
  logic [$clog2(Latency)-1:0] registers_level;
  logic [3:0] pass_q;
  logic [2:0] samples_log2_q, samples_log2_last;
  logic fresh_q, inside_q, fresh_last, inside_last, final_last;
  logic [SideBits-1:0] sides_last;
  logic [TagBits+PlaceBits-1:0] label_last;

  assign leaves = !final_last || fifo_ready;

  raster_elastic #(.Depth(Registers)) u_control (
    .clk_i, .rst_ni, .valid_i(tile_valid_i), .ready_o(has_room),
    .valid_o(valid_last), .ready_i(leaves),
    .load_o(load), .level_o(registers_level), .moving_o(moving)
  );

  always_ff @(posedge clk_i) begin
    if (load[0]) begin
      pass_q         <= pass;
      samples_log2_q <= samples_log2_i;
      fresh_q        <= move != raster_pkg::MoveStay;
      inside_q       <= tile_inside_i;
    end
  end

  raster_delay #(.Width(6), .Depth(Registers - 1)) u_pass (
    .clk_i, .load_i(load[Registers-1:1]),
    .data_i({samples_log2_q, fresh_q, inside_q, pass_q == '0}),
    .data_o({samples_log2_last, fresh_last, inside_last, final_last})
  );
  raster_delay #(.Width(SideBits), .Depth(Registers)) u_sides (
    .clk_i, .load_i(load), .data_i({left, top, right, bottom}), .data_o(sides_last)
  );
  raster_delay #(.Width(TagBits + PlaceBits), .Depth(Registers)) u_label (
    .clk_i, .load_i(load), .data_i({tile_tag_i, row, column}), .data_o(label_last)
  );

  // The edges.
  logic [8*SamplesPerCycle-1:0] positions;

  for (genvar i = 0; i < SamplesPerCycle; i++) begin : g_position
    assign positions[8*i+:8] =
        raster_pkg::sample_position(samples_log2_q, (pass_q << $clog2(SamplesPerCycle)) | 4'(i));
  end

  for (genvar i = 0; i < 3; i++) begin : g_edge
    logic [EdgeBits-1:0] origin;
    logic [SamplesPerCycle*Lanes-1:0] outside;

    raster_edge_function #(
      .StampWidth(StampWidth), .StampHeight(StampHeight),
      .GuardBandBits(GuardBandBits), .SubpixelBits(SubpixelBits),
      .SamplesPerCycle(SamplesPerCycle), .Registers(Registers)
    ) u_function (
      .clk_i, .load_i(load), .move_i(move),
      .a_i(tile_a_i[i*SlopeBits+:SlopeBits]), .b_i(tile_b_i[i*SlopeBits+:SlopeBits]),
      .bias_i(tile_bias_i[i]), .origin_i(tile_origin_i[i*EdgeBits+:EdgeBits]),
      .positions_i(positions), .test_i(!inside_last), .origin_o(origin), .outside_o(outside)
    );
  end

  logic [MaskBits-1:0] mask;

  raster_stamp_mask #(
    .StampWidth(StampWidth), .StampHeight(StampHeight), .SamplesPerCycle(SamplesPerCycle)
  ) u_mask (
    .clk_i, .keep_i(valid_last && !final_last),
    .fresh_i(fresh_last), .inside_i(inside_last), .samples_log2_i(samples_log2_last),
    .sides_i(sides_last), .outside_i(g_edge[0].outside | g_edge[1].outside | g_edge[2].outside),
    .mask_o(mask)
  );

  // The queue.
  logic [$clog2(Queue+1)-1:0] fifo_level;
  logic [PixelBits-XBits-1:0] stamp_column;
  logic [PixelBits-YBits-1:0] stamp_row;

  raster_fifo #(.Width(TagBits + PlaceBits + 3 * EdgeBits + MaskBits), .Depth(Queue)) u_fifo (
    .clk_i, .rst_ni, .valid_i(valid_last && final_last), .ready_o(fifo_ready),
    .data_i({label_last, g_edge[2].origin, g_edge[1].origin, g_edge[0].origin, mask}),
    .valid_o(stamp_valid_o), .ready_i(stamp_ready_i),
    .data_o({stamp_tag_o, stamp_row, stamp_column, stamp_origin_o, stamp_mask_o}),
    .level_o(fifo_level)
  );

  assign stamp_x_o = {stamp_column, XBits'(0)};
  assign stamp_y_o = {stamp_row, YBits'(0)};
  assign level_o = LevelBits'(registers_level) + LevelBits'(fifo_level);
  assign frozen_o = !moving && !(stamp_valid_o && stamp_ready_i);

  raster_link_check #(
    .Width(6 * SlopeBits + 3 * EdgeBits + 4 * PixelBits + TagBits + 7)
  ) u_tile_check (
    .clk_i, .rst_ni, .valid_i(tile_valid_i), .ready_i(tile_ready_o),
    .data_i({tile_a_i, tile_b_i, tile_bias_i, tile_origin_i, tile_x0_i, tile_y0_i, tile_x1_i,
             tile_y1_i, tile_inside_i, tile_tag_i, samples_log2_i})
  );
  raster_link_check #(.Width(2 * PixelBits + 3 * EdgeBits + MaskBits + TagBits)) u_stamp_check (
    .clk_i, .rst_ni, .valid_i(stamp_valid_o), .ready_i(stamp_ready_i),
    .data_i({stamp_x_o, stamp_y_o, stamp_origin_o, stamp_mask_o, stamp_tag_o})
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (rst_ni && tile_valid_i) begin
      BoxIsNotEmpty_A : assert (tile_x0_i < tile_x1_i && tile_y0_i < tile_y1_i);
      SampleCountIsKnown_A : assert (samples_log2_i <= 3'd4);
    end
  end
`endif

endmodule
