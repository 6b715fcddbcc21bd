// The edge unit sends the stamps of nested loops over a box's rows and columns: each once, in
// order, and no other. It accepts the tile with the last. The edges are narrow, and take any value.
//
// The stream's items are stamps, not tiles, so the tag changes within a tile. It is only carried.
module proof_edge_stream #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int SamplesPerCycle = 1,
  parameter int Latency = 3,
  parameter int Queue = 2,
  localparam int PixelBits = raster_pkg::PixelBits
) (
  input logic                   clk_i,
  input logic [4*PixelBits+3:0] any_tile_i
);
  localparam int MaxSide = 1 << (PixelBits - 1);

  logic rst_ni, tile_valid_i, tile_ready_o, stamp_valid_o, stamp_ready_i, busy_o, tile_inside_i;
  logic [1:0] tile_tag_i, stamp_tag_o;
  logic [2:0] samples_log2_i;
  logic [PixelBits-1:0] tile_x0_i, tile_y0_i, tile_x1_i, tile_y1_i, stamp_x_o, stamp_y_o;

  logic begun_q, ends_stamp, ends_row, ends_box;
  logic [3:0] passes_q;
  logic [PixelBits-1:0] x_q, y_q, x, y;
  logic [2*PixelBits-1:0] watched;

  assign x = begun_q ? x_q : tile_x0_i & -StampWidth;
  assign y = begun_q ? y_q : tile_y0_i & -StampHeight;
  assign ends_stamp = tile_inside_i || (passes_q + 1) * SamplesPerCycle >= 1 << samples_log2_i;
  assign ends_row = PixelBits'(x + StampWidth) >= tile_x1_i;
  assign ends_box = PixelBits'(y + StampHeight) >= tile_y1_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || tile_ready_o) begin
      {tile_x0_i, tile_y0_i, tile_x1_i, tile_y1_i, samples_log2_i, tile_inside_i} <= any_tile_i;
      begun_q  <= 1'b0;
      passes_q <= '0;
    end else if (busy_o) begin
      begun_q  <= 1'b1;
      passes_q <= ends_stamp ? '0 : passes_q + 1'b1;
      x_q      <= !ends_stamp ? x : ends_row ? tile_x0_i & -StampWidth : x + StampWidth;
      y_q      <= ends_stamp && ends_row ? y + StampHeight : y;
    end
  end

  always_comb begin
    assume (tile_x1_i <= MaxSide && tile_y1_i <= MaxSide && samples_log2_i <= 3'd4);
    if (tile_valid_i && tile_tag_i == 2'd1) assume ({x, y} == watched);
    if (rst_ni) AcceptsLast_A : assert (tile_ready_o == &{busy_o, ends_stamp, ends_row, ends_box});
  end

  proof_stream #(.ItemBits(2 * PixelBits), .Patience(Latency)) u_stream (
    .clk_i, .rst_no(rst_ni), .item_valid_o(tile_valid_i), .item_ready_i(busy_o && ends_stamp),
    .item_tag_o(tile_tag_i), .working_i(busy_o),
    .result_valid_i(stamp_valid_o), .result_ready_o(stamp_ready_i),
    .result_i(1'b0), .result_tag_i(stamp_tag_o), .watched_o(watched), .owed_i(1'b1),
    .allowed_i(1'b1), .holds_part_i(1'b1), .earlier_i(1'b0),
    .correct_i({stamp_x_o, stamp_y_o} == watched)
  );

  raster_edge_unit #(
    .StampWidth(StampWidth), .StampHeight(StampHeight), .SamplesPerCycle(SamplesPerCycle),
    .GuardBandBits(3), .SubpixelBits(4), .Latency(Latency), .Queue(Queue), .TagBits(2)
  ) u_unit (
    .clk_i, .rst_ni, .tile_valid_i, .tile_ready_o, .tile_tag_i, .tile_inside_i, .samples_log2_i,
    .tile_x0_i, .tile_y0_i, .tile_x1_i, .tile_y1_i, .busy_o,
    .stamp_valid_o, .stamp_ready_i, .stamp_tag_o, .stamp_x_o, .stamp_y_o
  );

endmodule
