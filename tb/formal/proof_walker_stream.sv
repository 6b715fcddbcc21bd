// The walker sends no tile twice, none outside the box, and all in the order of the walk, whatever
// its tests reject: the table puts `rejects` in their place. If they reject nothing of a region,
// it sends every tile. Boxes are whole last-level tiles, of two pixels a side.
module proof_walker_stream #(
  parameter int Tile0 = 4,
  parameter int Tile1 = 2,
  parameter int Queue = 2,
  parameter int BoxBits = 2  // Of a box's coordinates, in last-level tiles.
) (
  input logic clk_i,
  input logic any_reject_i
);
  localparam int PixelBits = raster_pkg::PixelBits;

  typedef struct packed {
    logic [BoxBits-1:0] x0, y0, x1, y1;
    logic tested;
  } region_t;

  // Sorts tiles as the walk reaches them.
  function automatic logic [4*BoxBits-1:0] rank(input logic [BoxBits-1:0] x, y);
    rank = {y & BoxBits'(-Tile0 / 2), x & BoxBits'(-Tile0 / 2), y, x};
  endfunction

  (* anyconst *) logic [BoxBits-1:0] x, y;
  (* keep *) logic rejects;

  logic rst_ni, region_valid_i, region_ready_o, tile_valid_o, tile_ready_i, in_box;
  logic [1:0] region_tag_i, tile_tag_o;
  logic [PixelBits-1:0] tile_x0_o, tile_y0_o;
  logic [BoxBits-1:0] tile_x, tile_y;
  region_t region, watched;

  assign rejects = region.tested && any_reject_i;
  assign in_box = x >= watched.x0 && x < watched.x1 && y >= watched.y0 && y < watched.y1;
  assign tile_x = tile_x0_o >> 1;
  assign tile_y = tile_y0_o >> 1;

  always_comb assume (region.x0 < region.x1 && region.y0 < region.y1);

  proof_stream #(.ItemBits($bits(region)), .Patience(2)) u_stream (
    .clk_i, .rst_no(rst_ni), .item_valid_o(region_valid_i), .item_ready_i(region_ready_o),
    .item_o(region), .item_tag_o(region_tag_i), .working_i(rejects),
    .result_valid_i(tile_valid_o), .result_ready_o(tile_ready_i), .result_i(1'b0),
    .result_tag_i(tile_tag_o), .watched_o(watched), .owed_i(in_box && !watched.tested),
    .allowed_i(in_box), .correct_i(1'b1), .holds_part_i(tile_x == x && tile_y == y),
    .earlier_i(rank(tile_x, tile_y) < rank(x, y))
  );

  raster_walker #(
    .StampWidth(2), .StampHeight(2), .GuardBandBits(3), .SubpixelBits(4),
    .Tile0(Tile0), .Tile1(Tile1), .Queue(Queue), .TagBits(2)
  ) u_walker (
    .clk_i, .rst_ni, .region_valid_i, .region_ready_o, .region_tag_i,
    .region_x0_i(PixelBits'({region.x0, 1'b0})), .region_y0_i(PixelBits'({region.y0, 1'b0})),
    .region_x1_i(PixelBits'({region.x1, 1'b0})), .region_y1_i(PixelBits'({region.y1, 1'b0})),
    .tile_valid_o, .tile_ready_i, .tile_tag_o, .tile_x0_o, .tile_y0_o
  );

endmodule
