// Setup's work on one coordinate, x or y, of the three vertices. A name that ends in a number is in
// that register of the pipeline.
module raster_setup_axis #(
  parameter int StampSide = 4,
  parameter int GuardBandBits = 18,
  parameter int SubpixelBits = 8,
  parameter int CullSmall = 1,
  parameter int Registers = 4,  // At least 4.
  localparam int PixelBits = raster_pkg::PixelBits,
  localparam int VertexBits = GuardBandBits + SubpixelBits,
  localparam int SlopeBits = VertexBits + 1
) (
  input  logic                        clk_i,
  input  logic [Registers-1:0]        load_i,

  input  logic [3*VertexBits-1:0]     vertices_i,
  input  logic [PixelBits-1:0]        bounds_first_i,
  input  logic [PixelBits-1:0]        bounds_end_i,
  input  logic [2:0]                  samples_log2_i,

  // The runs of the edges v1 v2 and v2 v0, in registers 0 and 2 and in the last.
  output logic [2*SlopeBits-1:0]      runs0_o,
  output logic [2*SlopeBits-1:0]      runs2_o,
  output logic [2*SlopeBits-1:0]      runs_last_o,

  output logic signed [SlopeBits-1:0] corner2_o,  // From v2 to the first stamp's corner.
  output logic                        empty2_o,
  output logic [PixelBits-1:0]        first_last_o,
  output logic [PixelBits-1:0]        end_last_o
);
  localparam int StampLog = $clog2(StampSide);

  // Holds a vertex's pixel or a bound, with a sign.
  localparam int WideBits = (GuardBandBits > PixelBits ? GuardBandBits : PixelBits) + 1;

  // Into register 0: the runs, and the least and greatest coordinate.
  logic signed [VertexBits-1:0] v0, v1, v2, lesser, greater, least0, greatest0, anchor0, anchor1;
  logic [2*PixelBits-1:0] bounds0;
  logic [2:0] samples_log2_0;

  assign {v2, v1, v0} = vertices_i;
  assign lesser = v0 < v1 ? v0 : v1;
  assign greater = v0 < v1 ? v1 : v0;

  always_ff @(posedge clk_i) begin
    if (load_i[0]) begin
      runs0_o        <= {SlopeBits'(v0) - SlopeBits'(v2), SlopeBits'(v2) - SlopeBits'(v1)};
      least0         <= lesser < v2 ? lesser : v2;
      greatest0      <= greater < v2 ? v2 : greater;
      anchor0        <= v2;
      bounds0        <= {bounds_first_i, bounds_end_i};
      samples_log2_0 <= samples_log2_i;
    end
  end

  // Into register 1: the pixels with a sample from `least0` up to, but not at, `greatest0`, cut to
  // the bounds. The fill rule covers no sample on the far side.
  logic [SubpixelBits-1:0] low_sample, high_sample;
  logic signed [WideBits-1:0] own_first, own_end, bounds_first, bounds_end, first1, end1;

  function automatic logic [WideBits-1:0] first_pixel(input logic [VertexBits-1:0] from,
                                                      input logic [SubpixelBits-1:0] sample);
    first_pixel =
        {{(WideBits - GuardBandBits) {from[VertexBits-1]}}, from[VertexBits-1:SubpixelBits]}
        + WideBits'(from[SubpixelBits-1:0] > sample);
  endfunction

  if (CullSmall != 0) begin : g_samples
    localparam int Shift = SubpixelBits - 4;
    assign low_sample = SubpixelBits'(raster_pkg::low_sample(samples_log2_0)) << Shift;
    assign high_sample = SubpixelBits'(raster_pkg::high_sample(samples_log2_0)) << Shift;
  end else begin : g_whole_pixels
    logic unused_samples;
    assign unused_samples = ^samples_log2_0;
    assign low_sample = '0;
    assign high_sample = '1;
  end

  assign own_first = first_pixel(least0, high_sample);
  assign own_end = first_pixel(greatest0, low_sample);
  assign bounds_first = WideBits'(bounds0[PixelBits+:PixelBits]);
  assign bounds_end = WideBits'(bounds0[0+:PixelBits]);

  always_ff @(posedge clk_i) begin
    if (load_i[1]) begin
      first1  <= own_first < bounds_first ? bounds_first : own_first;
      end1    <= own_end < bounds_end ? own_end : bounds_end;
      anchor1 <= anchor0;
    end
  end

  // Into register 2.
  always_ff @(posedge clk_i) begin
    if (load_i[2]) begin
      corner2_o <= {first1[GuardBandBits:StampLog], StampLog'(0), SubpixelBits'(0)}
                 - {anchor1[VertexBits-1], anchor1};
      empty2_o  <= first1 >= end1;
    end
  end

  raster_delay #(.Width(2 * SlopeBits), .Depth(2)) u_early_runs (
    .clk_i, .load_i(load_i[2:1]), .data_i(runs0_o), .data_o(runs2_o)
  );
  raster_delay #(.Width(2 * SlopeBits), .Depth(Registers - 3)) u_late_runs (
    .clk_i, .load_i(load_i[Registers-1:3]), .data_i(runs2_o), .data_o(runs_last_o)
  );
  raster_delay #(.Width(2 * PixelBits), .Depth(Registers - 2)) u_box (
    .clk_i, .load_i(load_i[Registers-1:2]),
    .data_i({first1[PixelBits-1:0], end1[PixelBits-1:0]}), .data_o({first_last_o, end_last_o})
  );

endmodule
