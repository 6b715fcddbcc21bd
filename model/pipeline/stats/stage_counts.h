#pragma once

#include <array>
#include <numeric>
#include <string_view>

#include "model/core/units.h"

namespace rastersim {

// In the order that items flow. kExit stands for whatever follows the shader.
enum class StageId : std::uint8_t {
  kClip,
  kTiler,
  kSetup,
  kDistribute,
  kWalker,
  kHiZ,
  kEdge,
  kQuad,
  kEarlyZ,
  kShader,
  kExit
};

constexpr std::string_view stage_name(StageId id) {
  constexpr std::array<std::string_view, 11> kNames{"clip",    "tiler",  "setup", "distribute",
                                                    "walker",  "hiz",    "edge",  "quad",
                                                    "early_z", "shader", "exit"};
  return kNames[static_cast<int>(id)];
}

// Why an issue slot that had work did no step.
enum class Stall : std::uint8_t {
  kQueue,   // The next stage had not made room.
  kMemory,  // It waited for a transfer, or for room to start one.
  kOrder,   // It waited for earlier depth writes.
  kLimit,   // The shader had no room for another warp.
};

// What a stage did. Every cycle that is neither busy nor blocked is starved.
struct StageCounts {
  Cycle busy = 0;
  std::array<Cycle, 4> stalls{};
  Cycle spare = 0;  // The part of `busy` that a stage of several lanes left unused.

  Count items = 0;      // That passed through its registers and output queue.
  Cycle residence = 0;  // Their cycles there, summed.

  Cycle& blocked_by(Stall reason) { return stalls[static_cast<int>(reason)]; }
  Cycle blocked_by(Stall reason) const { return stalls[static_cast<int>(reason)]; }
  Cycle blocked() const { return std::accumulate(stalls.begin(), stalls.end(), Cycle{0}); }

  StageCounts& operator+=(const StageCounts& other) {
    busy += other.busy;
    for (std::size_t i = 0; i < stalls.size(); ++i) stalls[i] += other.stalls[i];
    spare += other.spare;
    items += other.items;
    residence += other.residence;
    return *this;
  }
  bool operator==(const StageCounts&) const = default;
};

}  // namespace rastersim
