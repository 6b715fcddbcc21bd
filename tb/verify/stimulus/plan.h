#pragma once

#include <functional>

#include "model/core/frame.h"
#include "tb/verify/blocks/block.h"

// The tests of the test plan. The same arguments give the same stimulus on every host.
namespace rastersim::verify {

// Inputs that have broken other rasterizers, at every sample count.
Stimulus directed_stimulus(const Block& block);

// Random shapes. Each index takes the next kind of traffic, and they repeat after kRandomTests.
inline constexpr int kRandomTests = 8;
Stimulus random_stimulus(const Block& block, std::uint64_t seed, int index);

// The directed test, then each of the random ones.
std::vector<Stimulus> test_plan(const Block& block, std::uint64_t seed);

// All that reaches the block while the frame is drawn, in parts, with random stalls. `format` is
// the frame's. Stops when `run` returns false.
void replay_frame(const Block& block, const Frame& frame, const FrameFormat& format,
                  std::uint64_t seed, const std::function<bool(Stimulus)>& run);

}  // namespace rastersim::verify
