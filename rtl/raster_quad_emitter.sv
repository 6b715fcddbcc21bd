// Drops a stamp's empty quads and sends the rest, in lane order, QuadsPerCycle to a group. Each
// group is a step, and so is an empty stamp. docs/rtl.md describes the ports.
module raster_quad_emitter #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int GuardBandBits = 18,
  parameter int SubpixelBits = 8,
  parameter int QuadsPerCycle = 4,  // At most the quads of a stamp.
  parameter int Latency = 1,  // At least 1.
  parameter int Queue = 4,  // At least 2.
  parameter int TagBits = 16,
  localparam int PixelBits = raster_pkg::PixelBits,
  localparam int MaxSamples = raster_pkg::MaxSamples,
  localparam int Lanes = StampWidth * StampHeight,
  localparam int Quads = Lanes / 4,
  localparam int GroupLanes = 4 * QuadsPerCycle,
  localparam int EdgeBits = 2 * (GuardBandBits + SubpixelBits + 1),
  localparam int LevelBits = $clog2(Latency + Queue)
) (
  input  logic                             clk_i,
  input  logic                             rst_ni,

  input  logic                             stamp_valid_i,
  output logic                             stamp_ready_o,
  input  logic [PixelBits-1:0]             stamp_x_i,
  input  logic [PixelBits-1:0]             stamp_y_i,
  input  logic [3*EdgeBits-1:0]            stamp_origin_i,
  input  logic [MaxSamples*Lanes-1:0]      stamp_mask_i,
  input  logic [TagBits-1:0]               stamp_tag_i,

  output logic                             group_valid_o,
  input  logic                             group_ready_i,
  output logic [PixelBits-1:0]             group_x_o,
  output logic [PixelBits-1:0]             group_y_o,
  output logic [3*EdgeBits-1:0]            group_origin_o,
  output logic [Quads-1:0]                 group_quads_o,
  output logic [MaxSamples*GroupLanes-1:0] group_mask_o,
  output logic [TagBits-1:0]               group_tag_o,

  output logic                             busy_o,
  output logic                             blocked_o,
  output logic [LevelBits-1:0]             level_o,
  output logic                             frozen_o
);
  localparam int PlaceBits = TagBits + 2 * PixelBits + 3 * EdgeBits;
  localparam int GroupBits = Quads + PlaceBits + MaxSamples * GroupLanes;

  logic [Lanes-1:0] pixels;
  logic [Quads-1:0] covered, chosen;
  logic [MaxSamples*GroupLanes-1:0] mask;
  logic emits, has_room, last_step;

  always_comb begin
    pixels = '0;
    for (int i = 0; i < MaxSamples; i++) pixels = pixels | stamp_mask_i[i*Lanes+:Lanes];
    for (int i = 0; i < Quads; i++) covered[i] = pixels[4*i+:4] != '0;
  end

  if (QuadsPerCycle == Quads) begin : g_whole_stamps
    assign chosen = covered;
    assign mask = stamp_mask_i;
    assign last_step = 1'b1;
  end else begin : g_packing
    localparam int IndexBits = $clog2(Quads);

    logic [Quads-1:0] sent_q, waiting, rest;
    logic [IndexBits-1:0] lowest;

    // Each slot of the group takes the lowest quad that is left.
    always_comb begin
      waiting = covered & ~sent_q;
      rest = waiting;
      for (int slot = 0; slot < QuadsPerCycle; slot++) begin
        lowest = '0;
        for (int i = Quads - 1; i >= 0; i--) if (rest[i]) lowest = IndexBits'(i);
        for (int i = 0; i < MaxSamples; i++) begin
          mask[i*GroupLanes+4*slot+:4] =
              rest == '0 ? '0 : 4'(stamp_mask_i[i*Lanes+:Lanes] >> {lowest, 2'b00});
        end
        rest = rest & (rest - 1'b1);
      end
    end

    assign chosen = waiting & ~rest;
    assign last_step = rest == '0;

    always_ff @(posedge clk_i) begin
      if (!rst_ni) sent_q <= '0;
      else if (busy_o) sent_q <= last_step ? '0 : sent_q | chosen;
    end
  end

  assign emits = stamp_valid_i && covered != '0;
  assign blocked_o = emits && !has_room;
  assign busy_o = stamp_valid_i && !blocked_o;
  assign stamp_ready_o = busy_o && last_step;

  logic moving;
  logic [GroupBits-1:0] group;

  raster_buffer #(.Width(GroupBits), .Latency(Latency), .Queue(Queue)) u_buffer (
    .clk_i, .rst_ni, .valid_i(emits), .ready_o(has_room),
    .data_i({chosen, stamp_tag_i, stamp_x_i, stamp_y_i, stamp_origin_i, mask}),
    .valid_o(group_valid_o), .ready_i(group_ready_i), .data_o(group), .level_o, .moving_o(moving)
  );

  assign {group_quads_o, group_tag_o, group_x_o, group_y_o, group_origin_o, group_mask_o} = group;
  assign frozen_o = !moving && !busy_o;

  raster_link_check #(.Width(PlaceBits + MaxSamples * Lanes)) u_stamp_check (
    .clk_i, .rst_ni, .valid_i(stamp_valid_i), .ready_i(stamp_ready_o),
    .data_i({stamp_x_i, stamp_y_i, stamp_origin_i, stamp_mask_i, stamp_tag_i})
  );
  raster_link_check #(.Width(GroupBits)) u_group_check (
    .clk_i, .rst_ni, .valid_i(group_valid_o), .ready_i(group_ready_i), .data_i(group)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (rst_ni && group_valid_o) GroupIsNotEmpty_A : assert (group_quads_o != '0);
  end
`endif

endmodule
