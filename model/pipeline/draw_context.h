#pragma once

#include <array>
#include <memory>

#include "model/core/clipper.h"
#include "model/core/machine.h"
#include "model/pipeline/stats/funnel.h"

namespace rastersim {

// Which way a draw can move stored depth: the less and greater bits of its test, if it writes.
enum class DepthMotion : std::uint8_t { kNone = 0, kDown = 1, kUp = 4, kEither = 5 };

constexpr DepthMotion operator|(DepthMotion a, DepthMotion b) {
  return static_cast<DepthMotion>(static_cast<int>(a) | static_cast<int>(b));
}

constexpr bool includes(DepthMotion motion, DepthMotion part) { return (motion | part) == motion; }

// The way that a draw with this test moves depth if it writes.
constexpr DepthMotion motion_of(DepthTest test) {
  return static_cast<DepthMotion>(static_cast<int>(test) & static_cast<int>(DepthMotion::kEither));
}

// A draw's state as the stages read it, and its counters. It outlives the draw's items.
struct DrawContext {
  DrawContext(const FrameFormat& format, const DrawState& draw_state, Space space, int draw_index)
      : state(draw_state),
        index(draw_index),
        bounds(state.bounds(format)),
        motion(state.depth_write ? motion_of(state.depth_test) : DepthMotion::kNone),
        clipper(format, state, space) {
    const int front = state.front_face == FrontFace::kClockwise ? 1 : -1;
    if (state.cull == Cull::kFront) culled_sign = front;
    if (state.cull == Cull::kBack) culled_sign = -front;
  }

  Funnel& engine_counts(int engine) {
    if (!engines[engine]) engines[engine] = std::make_unique<Funnel>();
    return *engines[engine];
  }

  DrawState state;
  int index;  // In its frame.
  Box bounds;
  DepthMotion motion;
  int culled_sign = 0;  // Of the area of the triangles that face the wrong way.
  Clipper clipper;
  Funnel front_end;
  std::array<std::unique_ptr<Funnel>, kMaxEngines> engines;
};

}  // namespace rastersim
