#pragma once

#include "model/core/frame.h"

namespace rastersim {

// The same frame inside `box`, and nothing outside it. The geometry is shared.
inline Frame scissored(Frame frame, const FrameFormat& format, const Box& box) {
  for (Pass& pass : frame.passes) {
    for (Draw& draw : pass.draws) draw.state.scissor = intersect(draw.state.bounds(format), box);
  }
  return frame;
}

}  // namespace rastersim
