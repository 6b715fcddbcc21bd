#pragma once

#include <vector>

#include "model/adapters/live_quads.h"
#include "model/adapters/timed_fifo.h"
#include "model/core/frame.h"
#include "model/pipeline/stats/statistics.h"

// A user's platform around the adapters, in every form that the tests need.
namespace rastersim::test {

enum class Join : std::uint8_t { kNone, kFifo, kPins };

struct PlatformPlan {
  FrameFormat format;
  Machine machine = Machine();
  Join input = Join::kPins;
  Join output = Join::kNone;
  int depth = kAdapterDepth;  // Of each adapter.
  Cycle source_pause = 0;     // After each triangle.
  Cycle consumer_pause = 0;   // After each group.
  bool memory_waits = false;
  double clock_ratio = 1;  // The clock's period over the machine's.
};

struct PlatformResult {
  std::vector<Statistics> simulated;  // The same frames through a Simulation.
  std::vector<Statistics> frames;
  std::vector<std::vector<DepthCode>> depth_images;
  std::vector<Cycle> sent;  // When each triangle left the source.
  std::vector<LiveQuads> groups;
  std::vector<Cycle> received;  // When each group reached a consumer.
  Count transfers = 0;          // To a memory that waits.
  Count late_triangles = 0;
  Count late_groups = 0;
};

// Once in a process.
PlatformResult run_platform(const PlatformPlan& plan, const std::vector<Frame>& frames);

}  // namespace rastersim::test
