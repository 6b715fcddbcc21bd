// The edge unit's issue slot. It steps through the stamps that a box touches, row by row, and
// through each stamp's passes from the highest down to 0. The inputs hold still until `last_o`.
module raster_stamp_scan #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  localparam int PixelBits = raster_pkg::PixelBits,
  localparam int XBits = $clog2(StampWidth),
  localparam int YBits = $clog2(StampHeight)
) (
  input  logic                       clk_i,
  input  logic                       rst_ni,
  input  logic                       step_i,

  input  logic [PixelBits-1:0]       x0_i,
  input  logic [PixelBits-1:0]       y0_i,
  input  logic [PixelBits-1:0]       x1_i,
  input  logic [PixelBits-1:0]       y1_i,
  input  logic [3:0]                 highest_pass_i,

  // The step that is next. Its place counts in stamps.
  output logic [1:0]                 move_o,
  output logic [PixelBits-XBits-1:0] column_o,
  output logic [PixelBits-YBits-1:0] row_o,
  output logic [3:0]                 pass_o,
  output logic                       last_o,

  // The sides of the box, in pixels from the stamp's corner; 0 for one that does not cut it.
  output logic [XBits-1:0]           left_o,
  output logic [YBits-1:0]           top_o,
  output logic [XBits-1:0]           right_o,
  output logic [YBits-1:0]           bottom_o
);
  logic [PixelBits-XBits-1:0] column_q, first_column;
  logic [PixelBits-YBits-1:0] row_q, first_row;
  logic [3:0] pass_q;
  logic starts_row, ends_row, ends_box;

  assign first_column = x0_i[PixelBits-1:XBits];
  assign first_row = y0_i[PixelBits-1:YBits];
  assign starts_row = move_o == raster_pkg::MoveFirst || move_o == raster_pkg::MoveDown;

  assign column_o = starts_row ? first_column : column_q;
  assign row_o = move_o == raster_pkg::MoveFirst ? first_row : row_q;
  assign pass_o = move_o == raster_pkg::MoveStay ? pass_q : highest_pass_i;
  assign ends_row = {column_o + 1'b1, XBits'(0)} >= x1_i;
  assign ends_box = {row_o + 1'b1, YBits'(0)} >= y1_i;
  assign last_o = pass_o == '0 && ends_row && ends_box;

  assign left_o = column_o == first_column ? x0_i[XBits-1:0] : '0;
  assign top_o = row_o == first_row ? y0_i[YBits-1:0] : '0;
  assign right_o = ends_row ? x1_i[XBits-1:0] : '0;
  assign bottom_o = ends_box ? y1_i[YBits-1:0] : '0;

  always_ff @(posedge clk_i) begin
    if (step_i) begin
      pass_q   <= pass_o - 1'b1;
      column_q <= pass_o == '0 ? column_o + 1'b1 : column_o;
      row_q    <= pass_o == '0 && ends_row ? row_o + 1'b1 : row_o;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) move_o <= raster_pkg::MoveFirst;
    else if (step_i) begin
      if (pass_o != '0) move_o <= raster_pkg::MoveStay;
      else if (!ends_row) move_o <= raster_pkg::MoveRight;
      else if (!ends_box) move_o <= raster_pkg::MoveDown;
      else move_o <= raster_pkg::MoveFirst;
    end
  end

endmodule
