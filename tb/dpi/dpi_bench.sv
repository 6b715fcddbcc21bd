// A bench that needs only the RTL and the DPI library: random triangles go through raster_core,
// under random stalls, and each sample that comes out is reported to the golden model.
// With +lose it leaves one out, to show a failure.
module dpi_bench;
  import rastersim_dpi_pkg::*;

  localparam int Triangles = 200, Side = 64, SamplesLog2 = 2, Lanes = 16;

  logic clk = 0, rst_n = 0, triangle_valid = 0, triangle_ready, group_valid, group_ready = 0, idle;
  logic [2:0][25:0] x, y;
  logic [15:0] tag, group_tag;
  logic [14:0] group_x, group_y;
  logic [15:0][Lanes-1:0] group_mask;

  raster_core u_core (
    .clk_i(clk), .rst_ni(rst_n), .samples_log2_i(3'(SamplesLog2)),
    .triangle_valid_i(triangle_valid), .triangle_ready_o(triangle_ready), .triangle_tag_i(tag),
    .triangle_x_i(x), .triangle_y_i(y), .triangle_cull_i(2'b00), .triangle_steps_i(12'd1),
    .triangle_x0_i(15'd0), .triangle_y0_i(15'd0),
    .triangle_x1_i(15'(Side)), .triangle_y1_i(15'(Side)),
    .group_valid_o(group_valid), .group_ready_i(group_ready), .group_tag_o(group_tag),
    .group_x_o(group_x), .group_y_o(group_y), .group_mask_o(group_mask),
    .group_origin_o(), .group_quads_o(), .busy_o(), .blocked_o(), .idle_o(idle)
  );

  chandle settings, golden[Triangles];
  int offered = 0, reported = 0;
  bit lose = $test$plusargs("lose");

  initial forever #1 clk = !clk;

  initial begin
    settings = rastersim_settings_new();
    rastersim_require(rastersim_set(settings, "frame.width", $sformatf("%0d", Side)));
    rastersim_require(rastersim_set(settings, "frame.height", $sformatf("%0d", Side)));
    rastersim_require(rastersim_set(settings, "frame.samples", $sformatf("%0d", 1 << SamplesLog2)));
    #8 rst_n = 1;
    #1_000_000 $fatal(1, "the core hangs");
  end

  // In subpixels, on the grid of the samples so that ties are common, and up to 8 pixels outside.
  function automatic int coordinate();
    return 32 * int'($urandom_range(8 * (Side + 16))) - 8 * 256;
  endfunction

  task automatic offer();
    int vx[3], vy[3];
    for (int i = 0; i < 3; i++) begin
      vx[i] = coordinate();
      vy[i] = coordinate();
      x[i] <= 26'(vx[i]);
      y[i] <= 26'(vy[i]);
    end
    golden[offered] <=
        rastersim_triangle_new(settings, vx[0], vy[0], 0, vx[1], vy[1], 0, vx[2], vy[2], 0);
    tag <= 16'(offered);
    offered <= offered + 1;
  endtask

  // A stamp's lanes are in Morton order, with x in the even bits.
  task automatic report_group();
    int count = 0;
    for (int lane = 0; lane < Lanes; lane++) begin
      int samples = 0;
      for (int i = 0; i < 16; i++) samples[i] = group_mask[i][lane];
      count += $countones(samples);
      if (lose && reported == 0) continue;
      rastersim_require(rastersim_report(
          golden[int'(group_tag)], int'(group_x) + int'({lane[2], lane[0]}),
          int'(group_y) + int'({lane[3], lane[1]}), samples));
    end
    reported <= reported + count;
  endtask

  task automatic finish();
    foreach (golden[i]) begin
      rastersim_require(rastersim_check_complete(golden[i]));
      rastersim_triangle_free(golden[i]);
    end
    rastersim_settings_free(settings);
    $display("PASS: %0d triangles, %0d samples", offered, reported);
    $finish;
  endtask

  always @(posedge clk) begin
    if (rst_n) begin
      if (!triangle_valid || triangle_ready) begin
        triangle_valid <= offered < Triangles;
        if (offered < Triangles) offer();
      end
      if (group_valid && group_ready) report_group();
      group_ready <= $urandom_range(3) != 0;
      if (offered == Triangles && !triangle_valid && idle) finish();
    end
  end

endmodule
