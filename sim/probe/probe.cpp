#include "sim/probe/probe.h"

#include <fmt/format.h>

#include "model/pipeline/simulation.h"
#include "sim/pictures/color_target.h"
#include "sim/probe/touch_report.h"

namespace rastersim {

PixelReport probe_pixel(const Frame& frame, const FrameFormat& format, const Machine& machine,
                        Pixel x, Pixel y) {
  const TriangleIndex index(frame);
  const std::vector<Touch> touches = find_touches(index, format, x, y);
  auto golden = golden_pixel(frame, format, x, y);

  PixelHistory history(format, x, y);
  for (const Touch& touch : touches) history.follow(touch.id);
  ColorTarget color(frame, format, ColorTarget::kBackground, Box{x, y, x + 1, y + 1});
  Simulation simulation(format, machine);
  simulation.run(frame, std::array<Observer*, 2>{&history, &color});

  PixelReport report{fmt::format(
      "pixel ({}, {}): {} touched it. Edge values are in 1/{} of a square pixel.\n", x, y,
      touches.size() == 1 ? "1 triangle" : fmt::format("{} triangles", touches.size()),
      format.pixel_size() * format.pixel_size())};
  for (const Touch& touch : touches) {
    explain({format, x, y, index.draws()[touch.draw], touch, history, golden[touch.id]}, report);
  }

  report.text += "\nin the end\n";
  const std::vector<DepthCode> row = simulation.depth_image(y, 1);
  for (int sample = 0; sample < format.samples; ++sample) {
    const DepthCode code = row[x * format.samples + sample];
    report.text += fmt::format("  {:<12}depth {}\n", fmt::format("sample {}", sample),
                               depth_text(code, format.depth_format));
  }
  report.text += fmt::format("  {:<12}{}\n", "colour", fmt::join(color.resolve().bytes, ", "));
  return report;
}

}  // namespace rastersim
