// The whole edge unit, in a narrow format: any one bit of any stamp's mask, and the stamp's edge
// values, are what the definition gives. Slopes have FreeBits bits, of any sign.
module proof_edge_masks #(
  parameter int StampWidth = 2,
  parameter int StampHeight = 2,
  parameter int SamplesPerCycle = 1,
  parameter int MaxSamplesLog2 = 4,
  parameter int BoxBits = 2,
  parameter int FreeBits = 2
) (
  input logic clk_i
);
  localparam int GuardBandBits = 3, SubpixelBits = 4, SlopeBits = 8, EdgeBits = 16;
  localparam int PixelBits = raster_pkg::PixelBits;
  localparam int Lanes = StampWidth * StampHeight;

  // Direct3D 11.3, 19.2.4: sixteenths from the pixel's centre, a signed hex digit for x and for y.
  localparam logic [31*8-1:0] Offsets = {
    8'h00,
    16'h44_CC,
    32'hEA_6E_A2_26,
    64'h1D_F3_51_DB_B5_9F_37_79,
    128'h11_FD_D2_4F_BE_25_53_3B_E6_09_CA_A4_80_7C_67_98
  };

  typedef struct packed {
    logic [3*FreeBits-1:0] a, b;
    logic [2:0] bias;
    logic [3*EdgeBits-1:0] origin;
    logic [BoxBits-1:0] x0, y0, x1, y1;
    logic [2:0] samples_log2;
    logic is_inside;
  } tile_t;

  (* anyconst *) logic [BoxBits-1:0] x, y;
  (* anyconst *) logic [3:0] sample;

  logic rst_ni, tile_valid_i, tile_ready_o, stamp_valid_o, stamp_ready_i;
  logic [1:0] tile_tag_i, stamp_tag_o;
  logic [PixelBits-1:0] stamp_x_o, stamp_y_o;
  logic [3*SlopeBits-1:0] tile_a_i, tile_b_i;
  logic [3*EdgeBits-1:0] stamp_origin_o, corner;
  logic [raster_pkg::MaxSamples*Lanes-1:0] stamp_mask_o;
  tile_t tile, watched;

  always_comb begin
    assume (tile.x0 < tile.x1 && tile.y0 < tile.y1 && tile.samples_log2 <= MaxSamplesLog2);
  end

  // In subpixels from the box's first stamp: to the watched stamp, and to the sample.
  logic signed [EdgeBits-1:0] stamp_dx, stamp_dy, dx, dy;
  logic signed [3:0] offset_x, offset_y;
  logic [2:0] lane_x, lane_y, in_edge;
  logic covered;

  assign {offset_x, offset_y} = Offsets >> 8 * (31 - (1 << watched.samples_log2) - sample);
  assign lane_x = x & (StampWidth - 1);
  assign lane_y = y & (StampHeight - 1);
  assign stamp_dx = ((x & -StampWidth) - (watched.x0 & -StampWidth)) << SubpixelBits;
  assign stamp_dy = ((y & -StampHeight) - (watched.y0 & -StampHeight)) << SubpixelBits;
  assign dx = stamp_dx + $signed({1'b0, lane_x, 4'd8}) + offset_x;
  assign dy = stamp_dy + $signed({1'b0, lane_y, 4'd8}) + offset_y;

  for (genvar i = 0; i < 3; i++) begin : g_edge
    logic signed [FreeBits-1:0] a, b;
    logic signed [EdgeBits-1:0] origin;
    logic signed [EdgeBits+1:0] value;

    assign tile_a_i[i*SlopeBits+:SlopeBits] = $signed(tile.a[i*FreeBits+:FreeBits]);
    assign tile_b_i[i*SlopeBits+:SlopeBits] = $signed(tile.b[i*FreeBits+:FreeBits]);
    assign a = watched.a >> i * FreeBits;
    assign b = watched.b >> i * FreeBits;
    assign origin = watched.origin >> i * EdgeBits;
    assign corner[i*EdgeBits+:EdgeBits] = origin + a * stamp_dx + b * stamp_dy;
    assign value = origin + a * dx + b * dy;
    assign in_edge[i] = value > 0 || (value == 0 && !watched.bias[i]);

    always_comb assume (origin[EdgeBits-1] == origin[EdgeBits-2]);  // Leaves room for the box.
  end

  assign covered = x >= watched.x0 && x < watched.x1 && y >= watched.y0 && y < watched.y1
                && sample >> watched.samples_log2 == 0 && (watched.is_inside || &in_edge);

  logic [5:0] lane;
  assign lane = {lane_y[2], lane_x[2], lane_y[1], lane_x[1], lane_y[0], lane_x[0]};

  proof_stream #(.ItemBits($bits(tile)), .Patience(3)) u_stream (
    .clk_i, .rst_no(rst_ni), .working_i(1'b1),
    .item_valid_o(tile_valid_i), .item_ready_i(tile_ready_o), .item_o(tile),
    .item_tag_o(tile_tag_i),
    .result_valid_i(stamp_valid_o), .result_ready_o(stamp_ready_i), .result_i(1'b0),
    .result_tag_i(stamp_tag_o), .watched_o(watched), .owed_i(1'b0), .allowed_i(1'b1),
    .holds_part_i(stamp_x_o == x - lane_x && stamp_y_o == y - lane_y), .earlier_i(1'b0),
    .correct_i(stamp_mask_o[sample*Lanes+lane] == covered && stamp_origin_o == corner)
  );

  raster_edge_unit #(
    .StampWidth(StampWidth), .StampHeight(StampHeight), .SamplesPerCycle(SamplesPerCycle),
    .GuardBandBits(GuardBandBits), .SubpixelBits(SubpixelBits), .TagBits(2)
  ) u_unit (
    .clk_i, .rst_ni, .tile_valid_i, .tile_ready_o, .tile_tag_i,
    .tile_a_i, .tile_b_i, .tile_bias_i(tile.bias), .tile_origin_i(tile.origin),
    .tile_x0_i(PixelBits'(tile.x0)), .tile_y0_i(PixelBits'(tile.y0)),
    .tile_x1_i(PixelBits'(tile.x1)), .tile_y1_i(PixelBits'(tile.y1)),
    .tile_inside_i(tile.is_inside), .samples_log2_i(tile.samples_log2),
    .stamp_valid_o, .stamp_ready_i, .stamp_tag_o, .stamp_x_o, .stamp_y_o, .stamp_origin_o,
    .stamp_mask_o
  );

endmodule
