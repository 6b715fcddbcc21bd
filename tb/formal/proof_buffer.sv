// The elastic registers and the FIFO pass each item once, unchanged and in order.
module proof_buffer #(
  parameter int Latency = 1,
  parameter int Queue = 2
) (
  input logic clk_i
);
  logic rst_ni, valid_i, ready_o, valid_o, ready_i;
  logic [1:0] item, item_tag, result, result_tag, watched;

  proof_stream #(.ItemBits(2), .ResultBits(2), .Patience(Latency)) u_stream (
    .clk_i, .rst_no(rst_ni), .working_i(1'b0),
    .item_valid_o(valid_i), .item_ready_i(ready_o), .item_o(item), .item_tag_o(item_tag),
    .result_valid_i(valid_o), .result_ready_o(ready_i), .result_i(result),
    .result_tag_i(result_tag), .watched_o(watched), .owed_i(1'b1), .allowed_i(1'b1),
    .holds_part_i(1'b1), .earlier_i(1'b0), .correct_i(result == watched)
  );

  raster_buffer #(.Width(4), .Latency(Latency), .Queue(Queue)) u_buffer (
    .clk_i, .rst_ni, .valid_i, .ready_o, .data_i({item_tag, item}),
    .valid_o, .ready_i, .data_o({result_tag, result})
  );

endmodule
