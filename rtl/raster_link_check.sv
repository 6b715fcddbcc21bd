// Asserts the handshake of one link: an offer stays, unchanged, until it is accepted.
// verilator coverage_off
module raster_link_check #(
  parameter int Width = 8
) (
  input logic             clk_i,
  input logic             rst_ni,
  input logic             valid_i,
  input logic             ready_i,
  input logic [Width-1:0] data_i
);
`ifndef SYNTHESIS
  logic stalled_q;
  logic [Width-1:0] data_q;

  always_ff @(posedge clk_i) stalled_q <= rst_ni && valid_i && !ready_i;
  always_ff @(posedge clk_i) if (valid_i && !ready_i) data_q <= data_i;

  always_ff @(posedge clk_i) begin
    if (rst_ni && stalled_q) begin
      OfferStays_A : assert (valid_i);
      OfferIsStable_A : assert (!valid_i || data_i == data_q);
    end
  end
`endif

endmodule
// verilator coverage_on
