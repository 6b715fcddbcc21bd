#pragma once

#include <string_view>

#include "model/core/setting_table.h"
#include "model/pipeline/stats/statistics.h"
#include "tests/support/frames.h"

namespace rastersim::test {

// A frame format, a machine and a draw state, given as "key=value key=value".
struct Scenario {
  explicit Scenario(std::string_view assignments = {}) { apply(assignments); }

  SettingTable table();
  void apply(std::string_view assignments);

  // Builds a simulation, so call it in isolation.
  Statistics run(const Frame& frame) const;
  Statistics run(const Triangles& triangles) const {
    return run(frame_of({draw_of(triangles, state)}));
  }

  FrameFormat format = format_of(512, 512);
  Machine machine;
  DrawState state;
};

// Triangles that each cover the whole of a frame up to 1024x1024, each nearer than the last.
Triangles layers(int count);

// Triangles that each cover one pixel, all in the first stamp, each nearer than the last.
Triangles specks(int count);

// At random places and depths, with vertices up to `reach` pixels from their centres.
Triangles scattered(int count, double reach, const FrameFormat& format, std::uint64_t seed = 1);

}  // namespace rastersim::test
