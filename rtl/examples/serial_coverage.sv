// An example of someone else's edge unit: other ports, an active-high reset, masks in raster order,
// and no pipeline. It takes a cycle for each sample index of a block, and one more to hand it over.
module serial_coverage #(
  parameter int BLOCK_W = 4,
  parameter int BLOCK_H = 4,
  parameter int COEF_W = 27,
  parameter int FRAC_W = 8
) (
  input  logic                           clock,
  input  logic                           reset,

  input  logic                           job_req,
  output logic                           job_gnt,
  input  logic [2:0][COEF_W-1:0]         job_ddx,
  input  logic [2:0][COEF_W-1:0]         job_ddy,
  input  logic [2:0][2*COEF_W-1:0]       job_start,
  input  logic [2:0]                     job_owns_edge,
  input  logic [13:0]                    job_min_x, job_min_y, job_max_x, job_max_y,  // Inclusive.
  input  logic [3:0]                     job_last_sample,
  input  logic [15:0]                    job_id,

  output logic                           block_put,
  input  logic                           block_full,
  output logic [13:0]                    block_x, block_y,
  output logic [2:0][2*COEF_W-1:0]       block_start,
  output logic [15:0][BLOCK_H*BLOCK_W-1:0] block_hits,
  output logic [15:0]                    block_id
);
  `include "serial_pattern.svh"

  typedef logic signed [2*COEF_W-1:0] value_t;

  logic testing;
  logic [2:0][COEF_W-1:0] ddx, ddy;
  logic [2:0][2*COEF_W-1:0] row_start;
  logic [2:0] owns_edge;
  logic [13:0] min_x, min_y, max_x, max_y;
  logic [3:0] sample, last_sample;
  logic [BLOCK_H*BLOCK_W-1:0] hits;

  // An edge's value some sixteenths of a pixel from where it is `from`.
  function automatic value_t moved(value_t from, int edge_index, int right, int down);
    return from + ((value_t'($signed(ddx[edge_index])) * value_t'(right)
                    + value_t'($signed(ddy[edge_index])) * value_t'(down)) << (FRAC_W - 4));
  endfunction

  function automatic logic covers(int column, int row);
    logic [7:0] offset = sample_offset(last_sample, sample);
    logic [13:0] x = block_x + 14'(column);
    logic [13:0] y = block_y + 14'(row);
    covers = x >= min_x && x <= max_x && y >= min_y && y <= max_y;
    for (int i = 0; i < 3; i++) begin
      value_t value = moved(block_start[i], i, 16 * column + int'(offset[7:4]),
                            16 * row + int'(offset[3:0]));
      covers &= value > 0 || (value == 0 && owns_edge[i]);
    end
  endfunction

  always_comb begin
    for (int i = 0; i < BLOCK_H * BLOCK_W; i++) hits[i] = covers(i % BLOCK_W, i / BLOCK_W);
  end

  assign job_gnt = !testing && !block_put;

  always_ff @(posedge clock) begin
    if (job_req && job_gnt) begin
      {ddx, ddy, owns_edge, last_sample} <= {job_ddx, job_ddy, job_owns_edge, job_last_sample};
      {min_x, min_y, max_x, max_y} <= {job_min_x, job_min_y, job_max_x, job_max_y};
      {block_start, row_start, block_id} <= {job_start, job_start, job_id};
      block_x <= job_min_x & ~14'(BLOCK_W - 1);
      block_y <= job_min_y & ~14'(BLOCK_H - 1);
      {testing, sample, block_hits} <= {1'b1, 4'd0, {16 * BLOCK_H * BLOCK_W{1'b0}}};
    end else if (testing) begin
      block_hits[sample] <= hits;
      sample <= sample == last_sample ? '0 : sample + 1'b1;
      if (sample == last_sample) {testing, block_put} <= 2'b01;
    end else if (block_put && !block_full) begin
      {testing, block_put} <= 2'b10;
      if ((block_x | 14'(BLOCK_W - 1)) < max_x) begin
        block_x <= block_x + 14'(BLOCK_W);
        for (int i = 0; i < 3; i++) block_start[i] <= moved(block_start[i], i, 16 * BLOCK_W, 0);
      end else if ((block_y | 14'(BLOCK_H - 1)) < max_y) begin
        block_x <= min_x & ~14'(BLOCK_W - 1);
        block_y <= block_y + 14'(BLOCK_H);
        for (int i = 0; i < 3; i++) begin
          block_start[i] <= moved(row_start[i], i, 0, 16 * BLOCK_H);
          row_start[i] <= moved(row_start[i], i, 0, 16 * BLOCK_H);
        end
      end else begin
        testing <= 1'b0;
      end
    end
    if (reset) {testing, block_put} <= '0;
  end

endmodule
