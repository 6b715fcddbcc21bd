// The control of a row of elastic registers. Each takes an item if it is empty or is passing its
// own on, so gaps close during a stall. The data lies outside: register i loads on load_o[i].
module raster_elastic #(
  parameter int Depth = 1,  // At least 1.
  localparam int LevelBits = $clog2(Depth + 1)
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,

  input  logic                 valid_i,
  output logic                 ready_o,

  output logic                 valid_o,
  input  logic                 ready_i,

  output logic [Depth-1:0]     load_o,
  output logic [LevelBits-1:0] level_o,
  output logic                 moving_o  // Some item enters, moves or leaves.
);
  logic [Depth-1:0] full_q, ready, offered;

  for (genvar i = 0; i < Depth; i++) begin : g_ready
    assign ready[i] = ready_i || !(&full_q[Depth-1:i]);
  end

  assign {valid_o, offered} = {full_q, valid_i};
  assign ready_o = ready[0];
  assign load_o = offered & ready;
  assign moving_o = load_o != '0 || (valid_o && ready_i);

  always_comb begin
    level_o = '0;
    for (int i = 0; i < Depth; i++) level_o = level_o + LevelBits'(full_q[i]);
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) full_q <= '0;
    else full_q <= load_o | (full_q & ~ready);
  end

endmodule
