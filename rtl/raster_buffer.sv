// What follows an issue slot: Latency - 1 elastic registers, then a FIFO of Queue entries.
module raster_buffer #(
  parameter int Width = 8,
  parameter int Latency = 1,  // At least 1.
  parameter int Queue = 2,  // At least 2.
  localparam int LevelBits = $clog2(Latency + Queue)
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,

  input  logic                 valid_i,
  output logic                 ready_o,
  input  logic [Width-1:0]     data_i,

  output logic                 valid_o,
  input  logic                 ready_i,
  output logic [Width-1:0]     data_o,

  output logic [LevelBits-1:0] level_o,
  output logic                 moving_o  // Some item enters, moves or leaves.
);
  logic fifo_valid, fifo_ready, registers_moving;
  logic [Width-1:0] fifo_data;
  logic [$clog2(Queue+1)-1:0] fifo_level;

  if (Latency == 1) begin : g_direct
    assign fifo_valid = valid_i;
    assign fifo_data = data_i;
    assign ready_o = fifo_ready;
    assign registers_moving = valid_i && fifo_ready;
    assign level_o = fifo_level;
  end else begin : g_registers
    logic [Latency-2:0] load;
    logic [$clog2(Latency)-1:0] level;

    raster_elastic #(.Depth(Latency - 1)) u_control (
      .clk_i, .rst_ni, .valid_i, .ready_o,
      .valid_o(fifo_valid), .ready_i(fifo_ready),
      .load_o(load), .level_o(level), .moving_o(registers_moving)
    );
    raster_delay #(.Width(Width), .Depth(Latency - 1)) u_data (
      .clk_i, .load_i(load), .data_i, .data_o(fifo_data)
    );
    assign level_o = LevelBits'(level) + LevelBits'(fifo_level);
  end

  raster_fifo #(.Width(Width), .Depth(Queue)) u_fifo (
    .clk_i, .rst_ni,
    .valid_i(fifo_valid), .ready_o(fifo_ready), .data_i(fifo_data),
    .valid_o, .ready_i, .data_o, .level_o(fifo_level)
  );

  assign moving_o = registers_moving || (valid_o && ready_i);

endmodule
