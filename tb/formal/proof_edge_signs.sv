// One edge's datapath gives every lane the sign of E + a x + b y - bias, for any value of each
// port. The reference is a bit wider than E and does not saturate, so it cannot overflow.
//
// The two values of Near share out the values of E, since the solver is quick on either alone.
module proof_edge_signs #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int GuardBandBits = 18,
  parameter int SubpixelBits = 8,
  parameter int Near = 1,
  localparam int Lanes = StampWidth * StampHeight,
  localparam int SlopeBits = GuardBandBits + SubpixelBits + 1,
  localparam int EdgeBits = 2 * SlopeBits
) (
  input logic                        clk_i,
  input logic signed [EdgeBits-1:0]  value_i,
  input logic signed [SlopeBits-1:0] a_i,
  input logic signed [SlopeBits-1:0] b_i,
  input logic                        bias_i,
  input logic [3:0]                  sample_x_i,  // In sixteenths, a cycle after the others.
  input logic [3:0]                  sample_y_i
);
  localparam int NearBits = SlopeBits + $clog2(StampWidth + StampHeight) + SubpixelBits;

  logic signed [EdgeBits-1:0] near, origin_i;
  logic [Lanes-1:0] outside_o, outside;

  assign near = $signed(value_i[NearBits-1:0]);
  assign origin_i = Near != 0 ? near : value_i;

  raster_edge_function #(
    .StampWidth(StampWidth), .StampHeight(StampHeight),
    .GuardBandBits(GuardBandBits), .SubpixelBits(SubpixelBits)
  ) u_function (
    .clk_i, .load_i(2'b11), .move_i(raster_pkg::MoveFirst), .a_i, .b_i, .bias_i, .origin_i,
    .positions_i({sample_x_i, sample_y_i}), .test_i(1'b1), .outside_o
  );

  logic [1:0] checks_q = '0;
  logic signed [EdgeBits:0] corner1, a1, b1, sample2, a2, b2;
  logic bias1;

  always_ff @(posedge clk_i) begin
    checks_q <= {checks_q[0], Near != 0 || value_i != near};
    corner1  <= origin_i;
    a1       <= a_i;
    b1       <= b_i;
    bias1    <= bias_i;
    sample2  <= corner1 - bias1 + ((a1 * sample_x_i + b1 * sample_y_i) << (SubpixelBits - 4));
    {a2, b2} <= {a1, b1};
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    localparam logic [5:0] Lane = lane;
    logic [EdgeBits:0] value;

    assign value = sample2 + (b2 * {Lane[5], Lane[3], Lane[1]} << SubpixelBits)
                           + (a2 * {Lane[4], Lane[2], Lane[0]} << SubpixelBits);
    assign outside[lane] = value[EdgeBits];
  end

  always_comb if (checks_q[1]) SignsAreExact_A : assert (outside_o == outside);

endmodule
