// One edge's datapath in the edge unit:
//   into register 0   steps the full value to the stamp's corner, by addition;
//   into register 1   saturates it, moves it to each sample, and drops its subpixel bits;
//   after the last    adds whole pixels for each lane, and keeps the signs.
module raster_edge_function #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int GuardBandBits = 18,
  parameter int SubpixelBits = 8,
  parameter int SamplesPerCycle = 1,
  parameter int Registers = 2,  // At least 2.
  localparam int Lanes = StampWidth * StampHeight,
  localparam int SlopeBits = GuardBandBits + SubpixelBits + 1,
  localparam int EdgeBits = 2 * SlopeBits
) (
  input  logic                             clk_i,
  input  logic [Registers-1:0]             load_i,

  // With the step that enters register 0.
  input  logic [1:0]                       move_i,
  input  logic [SlopeBits-1:0]             a_i,
  input  logic [SlopeBits-1:0]             b_i,
  input  logic                             bias_i,
  input  logic [EdgeBits-1:0]              origin_i,

  // With the step in register 0: {x, y} of each sample, in sixteenths.
  input  logic [8*SamplesPerCycle-1:0]     positions_i,

  // With the step in the last register. Nothing is outside unless `test_i`.
  input  logic                             test_i,
  output logic [EdgeBits-1:0]              origin_o,
  output logic [SamplesPerCycle*Lanes-1:0] outside_o
);
  // No sample of a stamp lies further from its corner than a value of NearBits reaches, so a value
  // that is saturated to them keeps its sign in every lane.
  localparam int NearBits = SlopeBits + $clog2(StampWidth + StampHeight) + SubpixelBits;
  localparam int SumBits = NearBits + 1;
  localparam int LaneBits = SumBits - SubpixelBits;

  // Stamps lie whole pixels apart, so moves leave the subpixel bits alone. One adder serves both.
  localparam int WholeBits = EdgeBits - SubpixelBits;

  function automatic logic [WholeBits-1:0] pixels(input logic [SlopeBits-1:0] slope,
                                                  input int count);
    pixels = {{(WholeBits - SlopeBits) {slope[SlopeBits-1]}}, slope} << $clog2(count);
  endfunction

  logic [EdgeBits-1:0] value_q;
  logic [WholeBits-1:0] row_q, moved;
  logic [SlopeBits-1:0] a_q, b_q;
  logic bias_q, down;

  assign down = move_i == raster_pkg::MoveDown;
  assign moved = (down ? row_q : value_q[EdgeBits-1:SubpixelBits])
               + (down ? pixels(b_q, StampHeight) : pixels(a_q, StampWidth));

  always_ff @(posedge clk_i) begin
    if (load_i[0]) begin
      if (move_i == raster_pkg::MoveFirst) begin
        value_q <= origin_i;
        row_q   <= origin_i[EdgeBits-1:SubpixelBits];
        a_q     <= a_i;
        b_q     <= b_i;
        bias_q  <= bias_i;
      end else if (move_i != raster_pkg::MoveStay) begin
        value_q <= {moved, value_q[SubpixelBits-1:0]};
        if (down) row_q <= moved;
      end
    end
  end

  logic negative, is_near;
  logic [SumBits-1:0] near, a_wide, b_wide;

  assign negative = value_q[EdgeBits-1];
  assign is_near = value_q[EdgeBits-1:NearBits-1] == {(EdgeBits - NearBits + 1) {negative}};
  assign near =
      {negative, negative, is_near ? value_q[NearBits-2:0] : {(NearBits - 1) {!negative}}};
  assign a_wide = {{(SumBits - SlopeBits) {a_q[SlopeBits-1]}}, a_q};
  assign b_wide = {{(SumBits - SlopeBits) {b_q[SlopeBits-1]}}, b_q};

  logic [SlopeBits-1:0] a, b;
  logic [LaneBits-1:0] a_lane, b_lane;

  raster_delay #(.Width(EdgeBits), .Depth(Registers - 1)) u_origin (
    .clk_i, .load_i(load_i[Registers-1:1]), .data_i(value_q), .data_o(origin_o)
  );
  raster_delay #(.Width(2 * SlopeBits), .Depth(Registers - 1)) u_slopes (
    .clk_i, .load_i(load_i[Registers-1:1]), .data_i({a_q, b_q}), .data_o({a, b})
  );
  assign a_lane = {{(LaneBits - SlopeBits) {a[SlopeBits-1]}}, a};
  assign b_lane = {{(LaneBits - SlopeBits) {b[SlopeBits-1]}}, b};

  function automatic logic [Lanes-1:0] signs(input logic [LaneBits-1:0] first,
                                             input logic [LaneBits-1:0] per_column,
                                             input logic [LaneBits-1:0] per_row);
    logic [LaneBits-1:0] value;
    signs = '0;
    for (int lane = 0; lane < Lanes; lane++) begin
      value = first + per_row * LaneBits'(raster_pkg::lane_y(lane))
                    + per_column * LaneBits'(raster_pkg::lane_x(lane));
      signs = signs | (Lanes'(value[LaneBits-1]) << lane);
    end
  endfunction

  for (genvar i = 0; i < SamplesPerCycle; i++) begin : g_sample
    logic [SumBits-1:0] offset, sum;
    logic [LaneBits-1:0] first;
    logic [Lanes-1:0] outside;

    assign offset = a_wide * SumBits'(positions_i[8*i+4+:4])
                  + b_wide * SumBits'(positions_i[8*i+:4]);
    assign sum = near - SumBits'(bias_q) + (offset << (SubpixelBits - 4));

    raster_delay #(.Width(LaneBits), .Depth(Registers - 1)) u_first (
      .clk_i, .load_i(load_i[Registers-1:1]), .data_i(LaneBits'(sum >> SubpixelBits)),
      .data_o(first)
    );

    always_comb begin
      outside = '0;
      if (test_i) outside = signs(first, a_lane, b_lane);
    end
    assign outside_o[i*Lanes+:Lanes] = outside;
  end

endmodule
