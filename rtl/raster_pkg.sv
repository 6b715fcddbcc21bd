// Widths and tables that the raster blocks share.
package raster_pkg;

  // A pixel coordinate, or the end of a box: 0 to 16384.
  localparam int PixelBits = 15;
  localparam int MaxSamples = 16;
  localparam int SetupStepBits = 12;

  // What the next step over a tile does, compared with the last.
  localparam logic [1:0] MoveFirst = 2'd0;
  localparam logic [1:0] MoveStay = 2'd1;
  localparam logic [1:0] MoveRight = 2'd2;
  localparam logic [1:0] MoveDown = 2'd3;

  // A hex digit each for x and y, in sixteenths from the pixel's corner (Direct3D 11.3, 19.2.4).
  // Counted from the left, the pattern of N samples starts at byte N.
  localparam logic [255:0] SamplePositions = {
    16'h00_88,
    16'hCC_44,
    32'h62_E6_2A_AE,
    64'h95_7B_D9_53_3D_17_BF_F1,
    64'h99_75_5A_C7_36_AD_DB_B3,
    64'h6E_81_42_2C_08_F4_EF_10
  };

  // {x, y}, for an index below the sample count.
  function automatic logic [7:0] sample_position(input logic [2:0] samples_log2,
                                                 input logic [3:0] index);
    logic [4:0] entry;
    entry = (5'd1 << samples_log2) | {1'b0, index};
    sample_position = SamplePositions[{~entry, 3'b000}+:8];
  endfunction

  // The least and the greatest position in a pattern. They are the same for x and y.
  function automatic logic [3:0] low_sample(input logic [2:0] samples_log2);
    low_sample = 4'd8 >> samples_log2;
  endfunction

  function automatic logic [3:0] high_sample(input logic [2:0] samples_log2);
    high_sample = ~(4'd7 >> samples_log2);
  endfunction

  // A stamp's pixels are its lanes, in Morton order: x is in the even bits of a lane's number.
  function automatic int lane_x(input int lane);
    lane_x = (lane & 1) | ((lane >> 1) & 2) | ((lane >> 2) & 4);
  endfunction

  function automatic int lane_y(input int lane);
    lane_y = lane_x(lane >> 1);
  endfunction

endpackage
