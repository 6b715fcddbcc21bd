// A queue that takes one cycle. Valid and ready both come from registers, so a place that is freed
// in one cycle can be taken in the next.
module raster_fifo #(
  parameter int Width = 8,
  parameter int Depth = 2,  // At least 2.
  localparam int LevelBits = $clog2(Depth + 1)
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,

  input  logic                 valid_i,
  output logic                 ready_o,
  input  logic [Width-1:0]     data_i,

  output logic                 valid_o,
  input  logic                 ready_i,
  output logic [Width-1:0]     data_o,

  output logic [LevelBits-1:0] level_o
);
  localparam int IndexBits = $clog2(Depth);
  localparam logic [IndexBits-1:0] LastIndex = IndexBits'(Depth - 1);

  logic [Width-1:0] entries_q[Depth];
  logic [IndexBits-1:0] head_q, tail_q;
  logic push, pop;

  assign ready_o = level_o != LevelBits'(Depth);
  assign valid_o = level_o != '0;
  assign data_o = entries_q[head_q];
  assign push = valid_i && ready_o;
  assign pop = valid_o && ready_i;

  always_ff @(posedge clk_i) begin
    if (push) entries_q[tail_q] <= data_i;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      head_q  <= '0;
      tail_q  <= '0;
      level_o <= '0;
    end else begin
      if (push) tail_q <= tail_q == LastIndex ? '0 : tail_q + 1'b1;
      if (pop) head_q <= head_q == LastIndex ? '0 : head_q + 1'b1;
      level_o <= level_o + LevelBits'(push) - LevelBits'(pop);
    end
  end

endmodule
