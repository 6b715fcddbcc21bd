// Gathers a stamp's coverage from its passes, which come highest sample index first, and cuts it to
// the tile's box. `mask_o` is whole during the final pass, and is 0 above the sample count.
module raster_stamp_mask #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int SamplesPerCycle = 1,
  localparam int Lanes = StampWidth * StampHeight,
  localparam int XBits = $clog2(StampWidth),
  localparam int YBits = $clog2(StampHeight),
  localparam int PassBits = SamplesPerCycle * Lanes,
  localparam int MaskBits = raster_pkg::MaxSamples * Lanes
) (
  input  logic                       clk_i,
  input  logic                       keep_i,    // Another pass of this stamp follows.
  input  logic                       fresh_i,   // This is its first pass.
  input  logic                       inside_i,  // This is its only pass, and stands for all.
  input  logic [2:0]                 samples_log2_i,
  input  logic [2*(XBits+YBits)-1:0] sides_i,   // {left, top, right, bottom} of raster_stamp_scan.
  input  logic [PassBits-1:0]        outside_i,
  output logic [MaskBits-1:0]        mask_o
);
  // For each column, or row, the lanes that lie before it.
  function automatic logic [StampWidth*Lanes-1:0] lanes_before(input int shift);
    for (int i = 0; i < StampWidth * Lanes; i++) begin
      lanes_before[i] = raster_pkg::lane_x((i % Lanes) >> shift) < i / Lanes;
    end
  endfunction

  localparam logic [StampWidth*Lanes-1:0] BeforeColumn = lanes_before(0);
  localparam logic [StampWidth*Lanes-1:0] BeforeRow = lanes_before(1);

  logic [XBits-1:0] left, right;
  logic [YBits-1:0] top, bottom;
  logic [Lanes-1:0] in_box;
  logic [PassBits-1:0] covered;

  assign {left, top, right, bottom} = sides_i;
  assign in_box = ~BeforeColumn[left*Lanes+:Lanes] & ~BeforeRow[top*Lanes+:Lanes]
                & (right == '0 ? '1 : BeforeColumn[right*Lanes+:Lanes])
                & (bottom == '0 ? '1 : BeforeRow[bottom*Lanes+:Lanes]);

  for (genvar i = 0; i < SamplesPerCycle; i++) begin : g_sample
    assign covered[i*Lanes+:Lanes] =
        (5'(i) >> samples_log2_i) == '0 ? in_box & ~outside_i[i*Lanes+:Lanes] : '0;
  end

  if (PassBits == MaskBits) begin : g_one_pass
    logic unused_passes;
    assign unused_passes = ^{clk_i, keep_i, fresh_i, inside_i};
    assign mask_o = covered;
  end else begin : g_passes
    logic [MaskBits-PassBits-1:0] earlier_q;

    always_comb begin
      mask_o = MaskBits'(covered);
      if (!fresh_i) mask_o = {earlier_q, covered};
      else if (inside_i) begin
        case (samples_log2_i)
          3'd0: ;
          3'd1: mask_o = MaskBits'({2{in_box}});
          3'd2: mask_o = MaskBits'({4{in_box}});
          3'd3: mask_o = MaskBits'({8{in_box}});
          default: mask_o = {16{in_box}};
        endcase
      end
    end

    always_ff @(posedge clk_i) if (keep_i) earlier_q <= mask_o[MaskBits-PassBits-1:0];
  end

endmodule
