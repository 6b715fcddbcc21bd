// Gives serial_coverage the ports of the edge stage. Copy it, keep the header, and change the rest.
module serial_wrapper #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int GuardBandBits = 18,
  parameter int SubpixelBits = 8,
  localparam int Lanes = StampWidth * StampHeight,
  localparam int SlopeBits = GuardBandBits + SubpixelBits + 1
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  input  logic                   tile_valid_i,
  output logic                   tile_ready_o,
  input  logic [3*SlopeBits-1:0] tile_a_i, tile_b_i,
  input  logic [2:0]             tile_bias_i,
  input  logic [6*SlopeBits-1:0] tile_origin_i,
  input  logic [14:0]            tile_x0_i, tile_y0_i, tile_x1_i, tile_y1_i,
  input  logic                   tile_inside_i,  // A hint, which this unit does not use.
  input  logic [15:0]            tile_tag_i,
  input  logic [2:0]             samples_log2_i,

  output logic                   stamp_valid_o,
  input  logic                   stamp_ready_i,
  output logic [14:0]            stamp_x_o, stamp_y_o,
  output logic [6*SlopeBits-1:0] stamp_origin_o,
  output logic [16*Lanes-1:0]    stamp_mask_o,
  output logic [15:0]            stamp_tag_o
);
  logic [15:0][Lanes-1:0] hits;

  serial_coverage #(
    .BLOCK_W(StampWidth), .BLOCK_H(StampHeight), .COEF_W(SlopeBits), .FRAC_W(SubpixelBits)
  ) u_unit (
    .clock(clk_i), .reset(!rst_ni),
    .job_req(tile_valid_i), .job_gnt(tile_ready_o), .job_id(tile_tag_i),
    .job_ddx(tile_a_i), .job_ddy(tile_b_i), .job_start(tile_origin_i), .job_owns_edge(~tile_bias_i),
    .job_min_x(14'(tile_x0_i)), .job_max_x(14'(tile_x1_i - 1'b1)),
    .job_min_y(14'(tile_y0_i)), .job_max_y(14'(tile_y1_i - 1'b1)),
    .job_last_sample(~(4'hF << samples_log2_i)),
    .block_put(stamp_valid_o), .block_full(!stamp_ready_i), .block_id(stamp_tag_o),
    .block_x(stamp_x_o[13:0]), .block_y(stamp_y_o[13:0]), .block_start(stamp_origin_o),
    .block_hits(hits)
  );
  assign {stamp_x_o[14], stamp_y_o[14]} = '0;

  // From raster order to the stamp's lanes.
  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    localparam int Pixel = raster_pkg::lane_y(lane) * StampWidth + raster_pkg::lane_x(lane);
    for (genvar sample = 0; sample < 16; sample++) begin : g_sample
      assign stamp_mask_o[sample*Lanes+lane] = hits[sample][Pixel];
    end
  end

endmodule
