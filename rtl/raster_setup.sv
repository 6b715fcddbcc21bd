// From snapped vertices to the cull decision, the edge coefficients and the bounding box. Triangles
// flow through Latency - 1 elastic registers to the issue slot, which drops them, or holds them for
// `triangle_steps_i` cycles and puts them in the FIFO. docs/rtl.md describes the ports.
//
// Six multipliers do: both edges at v2 are measured from there, and the third edge's value is what
// they leave of the area. A name that ends in a number is in that register.
module raster_setup #(
  parameter int StampWidth = 4,
  parameter int StampHeight = 4,
  parameter int GuardBandBits = 18,
  parameter int SubpixelBits = 8,
  parameter int CullSmall = 1,  // Shrink the box to the samples in it.
  parameter int Latency = 5,  // At least 5.
  parameter int Queue = 8,  // At least 2.
  parameter int TagBits = 16,
  localparam int PixelBits = raster_pkg::PixelBits,
  localparam int StepBits = raster_pkg::SetupStepBits,
  localparam int VertexBits = GuardBandBits + SubpixelBits,
  localparam int SlopeBits = VertexBits + 1,
  localparam int EdgeBits = 2 * SlopeBits,
  localparam int LevelBits = $clog2(Latency + Queue)
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,

  input  logic                    triangle_valid_i,
  output logic                    triangle_ready_o,
  input  logic [3*VertexBits-1:0] triangle_x_i,
  input  logic [3*VertexBits-1:0] triangle_y_i,
  input  logic [PixelBits-1:0]    triangle_x0_i,
  input  logic [PixelBits-1:0]    triangle_y0_i,
  input  logic [PixelBits-1:0]    triangle_x1_i,
  input  logic [PixelBits-1:0]    triangle_y1_i,
  input  logic [1:0]              triangle_cull_i,
  input  logic [StepBits-1:0]     triangle_steps_i,
  input  logic [TagBits-1:0]      triangle_tag_i,
  input  logic [2:0]              samples_log2_i,  // Part of the offer.

  output logic                    region_valid_o,
  input  logic                    region_ready_i,
  output logic [3*SlopeBits-1:0]  region_a_o,
  output logic [3*SlopeBits-1:0]  region_b_o,
  output logic [2:0]              region_bias_o,
  output logic [3*EdgeBits-1:0]   region_origin_o,
  output logic [PixelBits-1:0]    region_x0_o,
  output logic [PixelBits-1:0]    region_y0_o,
  output logic [PixelBits-1:0]    region_x1_o,
  output logic [PixelBits-1:0]    region_y1_o,
  output logic                    region_swapped_o,
  output logic [EdgeBits-2:0]     region_area_o,
  output logic [TagBits-1:0]      region_tag_o,

  output logic                    busy_o,
  output logic                    blocked_o,
  output logic [LevelBits-1:0]    level_o,
  output logic                    frozen_o
);
  localparam int Registers = Latency - 1;
  localparam int RegionBits = TagBits + 4 * PixelBits + 3 + 6 * SlopeBits + 4 * EdgeBits;

  function automatic logic [EdgeBits-1:0] product(input logic [SlopeBits-1:0] p,
                                                  input logic [SlopeBits-1:0] q);
    product = EdgeBits'($signed(p)) * EdgeBits'($signed(q));
  endfunction

  logic valid_last, leaves, moving;
  logic [Registers-1:0] load;
  logic [$clog2(Latency)-1:0] registers_level;

  raster_elastic #(.Depth(Registers)) u_control (
    .clk_i, .rst_ni, .valid_i(triangle_valid_i), .ready_o(triangle_ready_o),
    .valid_o(valid_last), .ready_i(leaves),
    .load_o(load), .level_o(registers_level), .moving_o(moving)
  );

  for (genvar i = 0; i < 2; i++) begin : g_axis
    logic [2*SlopeBits-1:0] runs0, runs2, runs_last;
    logic [SlopeBits-1:0] corner2;
    logic [PixelBits-1:0] first_last, end_last;
    logic empty2;

    raster_setup_axis #(
      .StampSide(i == 0 ? StampWidth : StampHeight), .GuardBandBits(GuardBandBits),
      .SubpixelBits(SubpixelBits), .CullSmall(CullSmall), .Registers(Registers)
    ) u_axis (
      .clk_i, .load_i(load), .samples_log2_i,
      .vertices_i(i == 0 ? triangle_x_i : triangle_y_i),
      .bounds_first_i(i == 0 ? triangle_x0_i : triangle_y0_i),
      .bounds_end_i(i == 0 ? triangle_x1_i : triangle_y1_i),
      .runs0_o(runs0), .runs2_o(runs2), .runs_last_o(runs_last),
      .corner2_o(corner2), .empty2_o(empty2), .first_last_o(first_last), .end_last_o(end_last)
    );
  end

  // The signed area, and the cull decision.
  logic [EdgeBits-1:0] area_plus1, area_minus1, area2, area_last;
  logic [EdgeBits-2:0] area;
  logic [1:0] cull2;
  logic culled2, culled_last, swapped;

  always_ff @(posedge clk_i) begin
    if (load[1]) begin
      area_plus1  <= product(g_axis[0].runs0[0+:SlopeBits], g_axis[1].runs0[SlopeBits+:SlopeBits]);
      area_minus1 <= product(g_axis[1].runs0[0+:SlopeBits], g_axis[0].runs0[SlopeBits+:SlopeBits]);
    end
    if (load[2]) area2 <= area_plus1 - area_minus1;
  end

  assign culled2 = area2 == '0 || cull2[area2[EdgeBits-1]] || g_axis[0].empty2 || g_axis[1].empty2;

  raster_delay #(.Width(2), .Depth(3)) u_cull (
    .clk_i, .load_i(load[2:0]), .data_i(triangle_cull_i), .data_o(cull2)
  );
  raster_delay #(.Width(1 + EdgeBits), .Depth(Registers - 3)) u_area (
    .clk_i, .load_i(load[Registers-1:3]),
    .data_i({culled2, area2}),
    .data_o({culled_last, area_last})
  );
  assign swapped = area_last[EdgeBits-1];
  assign area = swapped ? -area_last[EdgeBits-2:0] : area_last[EdgeBits-2:0];

  // The edges at v2, as the vertices came.
  for (genvar i = 0; i < 2; i++) begin : g_given
    logic [EdgeBits-1:0] plus, minus, value;
    logic [SlopeBits-1:0] dx, dy;

    raster_delay #(.Width(EdgeBits), .Depth(Registers - 3)) u_plus (
      .clk_i, .load_i(load[Registers-1:3]), .data_o(plus),
      .data_i(product(g_axis[0].runs2[i*SlopeBits+:SlopeBits], g_axis[1].corner2))
    );
    raster_delay #(.Width(EdgeBits), .Depth(Registers - 3)) u_minus (
      .clk_i, .load_i(load[Registers-1:3]), .data_o(minus),
      .data_i(product(g_axis[1].runs2[i*SlopeBits+:SlopeBits], g_axis[0].corner2))
    );
    assign value = plus - minus;
    assign dx = g_axis[0].runs_last[i*SlopeBits+:SlopeBits];
    assign dy = g_axis[1].runs_last[i*SlopeBits+:SlopeBits];
  end

  // The clockwise triangle. Swapping v1 and v2 turns each edge round, and exchanges the last two.
  for (genvar i = 0; i < 3; i++) begin : g_edge
    logic [EdgeBits-1:0] given, value;
    logic [SlopeBits-1:0] dx, dy, a, b;
    logic is_third, bias;

    assign is_third = i != 0 && swapped == (i == 1);
    assign given = is_third ? area_last - g_given[0].value - g_given[1].value
                            : i == 0 ? g_given[0].value : g_given[1].value;
    assign dx = is_third ? -g_given[0].dx - g_given[1].dx : i == 0 ? g_given[0].dx : g_given[1].dx;
    assign dy = is_third ? -g_given[0].dy - g_given[1].dy : i == 0 ? g_given[0].dy : g_given[1].dy;
    assign value = swapped ? -given : given;
    assign a = swapped ? dy : -dy;
    assign b = swapped ? -dx : dx;
    assign bias = a == '0 ? b[SlopeBits-1] : a[SlopeBits-1];  // Neither a left nor a top edge.
  end

  // The issue slot.
  logic [TagBits-1:0] tag_last;
  logic [StepBits-1:0] steps_last, step_q;
  logic emits, fifo_ready;
  logic [$clog2(Queue+1)-1:0] fifo_level;
  logic [RegionBits-1:0] region;

  raster_delay #(.Width(TagBits + StepBits), .Depth(Registers)) u_label (
    .clk_i, .load_i(load), .data_i({triangle_tag_i, triangle_steps_i}),
    .data_o({tag_last, steps_last})
  );

  assign emits = valid_last && !culled_last && step_q >= steps_last;
  assign blocked_o = emits && !fifo_ready;
  assign busy_o = valid_last && !blocked_o;
  assign leaves = culled_last || (emits && fifo_ready);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) step_q <= StepBits'(1);
    else if (busy_o) step_q <= leaves ? StepBits'(1) : step_q + 1'b1;
  end

  raster_fifo #(.Width(RegionBits), .Depth(Queue)) u_fifo (
    .clk_i, .rst_ni, .valid_i(emits), .ready_o(fifo_ready),
    .data_i({tag_last, swapped, area,
             g_axis[0].first_last, g_axis[1].first_last, g_axis[0].end_last, g_axis[1].end_last,
             g_edge[2].bias, g_edge[1].bias, g_edge[0].bias, g_edge[2].a, g_edge[1].a, g_edge[0].a,
             g_edge[2].b, g_edge[1].b, g_edge[0].b,
             g_edge[2].value, g_edge[1].value, g_edge[0].value}),
    .valid_o(region_valid_o), .ready_i(region_ready_i), .data_o(region), .level_o(fifo_level)
  );

  assign {region_tag_o, region_swapped_o, region_area_o, region_x0_o, region_y0_o, region_x1_o,
          region_y1_o, region_bias_o, region_a_o, region_b_o, region_origin_o} = region;
  assign level_o = LevelBits'(registers_level) + LevelBits'(fifo_level);
  assign frozen_o = !moving && !busy_o && !(region_valid_o && region_ready_i);

  raster_link_check #(
    .Width(6 * VertexBits + 4 * PixelBits + StepBits + TagBits + 5)
  ) u_triangle_check (
    .clk_i, .rst_ni, .valid_i(triangle_valid_i), .ready_i(triangle_ready_o),
    .data_i({triangle_x_i, triangle_y_i, triangle_x0_i, triangle_y0_i, triangle_x1_i, triangle_y1_i,
             triangle_cull_i, triangle_steps_i, triangle_tag_i, samples_log2_i})
  );
  raster_link_check #(.Width(RegionBits)) u_region_check (
    .clk_i, .rst_ni, .valid_i(region_valid_o), .ready_i(region_ready_i), .data_i(region)
  );

endmodule
