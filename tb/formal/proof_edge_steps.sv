// One edge's value follows any moves from stamp to stamp: it gains a times the stamp's width to the
// right, and b times its height from the start of one row to the next. It is exact wherever the
// true value fits the port, since the two agree in every bit that the port has.
module proof_edge_steps #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int GuardBandBits = 18,
  parameter int SubpixelBits = 8,
  localparam int SlopeBits = GuardBandBits + SubpixelBits + 1,
  localparam int EdgeBits = 2 * SlopeBits
) (
  input logic                        clk_i,
  input logic [1:0]                  load_i,
  input logic [1:0]                  move_i,
  input logic signed [SlopeBits-1:0] a_i,
  input logic signed [SlopeBits-1:0] b_i,
  input logic signed [EdgeBits-1:0]  origin_i
);
  logic [1:0] load, move;
  logic signed [EdgeBits-1:0] origin_o, a_q, b_q, row_q, value_q, shown_q;
  logic [1:0] age_q = '0;

  // The first two cycles fill the registers.
  assign load = load_i | ~{age_q[1], age_q[0]};
  assign move = age_q[0] ? move_i : raster_pkg::MoveFirst;

  raster_edge_function #(
    .StampWidth(StampWidth), .StampHeight(StampHeight),
    .GuardBandBits(GuardBandBits), .SubpixelBits(SubpixelBits)
  ) u_function (
    .clk_i, .load_i(load), .move_i(move), .a_i, .b_i, .origin_i, .origin_o
  );

  always_ff @(posedge clk_i) begin
    age_q <= {age_q[0], 1'b1};
    if (load[0] && move == raster_pkg::MoveFirst) begin
      a_q     <= a_i;
      b_q     <= b_i;
      row_q   <= origin_i;
      value_q <= origin_i;
    end
    if (load[0] && move == raster_pkg::MoveRight) begin
      value_q <= value_q + a_q * (StampWidth << SubpixelBits);
    end
    if (load[0] && move == raster_pkg::MoveDown) begin
      row_q   <= row_q + b_q * (StampHeight << SubpixelBits);
      value_q <= row_q + b_q * (StampHeight << SubpixelBits);
    end
    if (load[1]) shown_q <= value_q;
  end

  always_comb if (age_q[1]) ValueIsExact_A : assert (origin_o == shown_q);

endmodule
