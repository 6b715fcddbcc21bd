// Replays exported vectors on the module that the macro UNIT names, with random gaps and stalls.
// In a four-state simulator the data pins are unknown between offers, and any unknown bit in a
// handshake or a result fails.
`include "vectors.vh"

module replay;
  localparam Patience = 10000, Tail = 100;

  reg [`INPUT_BITS-1:0] inputs[0:`INPUT_COUNT-1];
  reg [`OUTPUT_BITS-1:0] outputs[0:`OUTPUT_COUNT-1];
  reg clk = 0, rst_n = 0, in_valid = 0, out_ready = 0;
  wire in_ready, out_valid;
  wire [`OUTPUT_BITS-1:0] out_word;
  integer sent = 0, received = 0, silence = 0, seed = 1;
  wire [`INPUT_BITS-1:0] in_word = in_valid ? inputs[sent] : {`INPUT_BITS{1'bx}};

  `UNIT unit (
    .clk_i(clk), .rst_ni(rst_n),
    `INPUT_PORTS(in_valid, in_ready, in_word), `OUTPUT_PORTS(out_valid, out_ready, out_word)
  );

  initial begin
    if (`VECTORS_VERSION > 1) $fatal(1, "these vectors have a newer version than 1");
    $readmemh("inputs.hex", inputs);
    $readmemh("outputs.hex", outputs);
    repeat (4) @(posedge clk);
    rst_n <= 1;
  end

  always #1 clk = !clk;

  wire accepted = in_valid && in_ready;

  always @(posedge clk) if (rst_n) begin
    if (^{accepted, out_valid} === 1'bx) $fatal(1, "a handshake is unknown");
    if (out_valid && received == `OUTPUT_COUNT) $fatal(1, "there is an output too many");
    if (out_valid && (out_word == outputs[received]) !== 1'b1) begin
      $fatal(1, "output %0d is\n  %h, and should be\n  %h", received, out_word, outputs[received]);
    end
    if (silence == Patience) $fatal(1, "the unit hangs before output %0d", received);
    if (silence >= Tail && sent == `INPUT_COUNT && received == `OUTPUT_COUNT) begin
      $display("PASS: %0d inputs, %0d outputs", sent, received);
      $finish;
    end

    sent <= sent + accepted;
    received <= received + (out_valid && out_ready);
    silence <= accepted || out_valid ? 0 : silence + 1;
    if (!in_valid || accepted) in_valid <= sent + accepted < `INPUT_COUNT && $random(seed) % 4 != 0;
    out_ready <= $random(seed) % 4 != 0 && $time % 512 < 448;
  end

endmodule
