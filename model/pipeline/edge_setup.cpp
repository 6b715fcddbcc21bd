#include "model/pipeline/edge_setup.h"

#include "model/pipeline/edge_setup-inl.h"
#include "model/pipeline/sample_pattern.h"

namespace rastersim {

EdgeSetup::EdgeSetup(const FrameFormat& format, const Machine& machine)
    : pixel(format.pixel_size()),
      footprint(machine.footprint()),
      last_sample{format.pixel_size() - 1, format.pixel_size() - 1},
      first_sample{0, 0} {
  if (!machine.setup.cull_small) return;
  const SamplePattern pattern(format);
  last_sample = pattern.high;
  first_sample = pattern.low;
}

bool EdgeSetup::set_up(const WindowTriangle& vertices, DrawContext& draw, const Box& bounds,
                       Triangle& triangle, Region& region) const {
  using namespace HWY_NAMESPACE;
  WindowBlock window;
  window.set(0, vertices);
  EdgeBlock block;
  block.survivors = 1;
  EdgeLanes<OneTriangle> edges;
  if (!block.work_out(TriangleLanes<OneTriangle>{0}, *this, window, draw, bounds, edges))
    return false;
  block.read(0, triangle, region);
  return true;
}

}  // namespace rastersim
