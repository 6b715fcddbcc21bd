#include "tb/verify/stimulus/plan.h"
#include "tb/verify/stimulus/traffic.h"

namespace rastersim::verify {
namespace {

constexpr std::ptrdiff_t kProbesInPart = 4096;
constexpr TrafficMix kLightTraffic{.gap = 0.1, .stalls = 0.1, .hold = 0.005};

Probe drawn_probe(const WindowTriangle& window, const DrawState& state, const FrameFormat& format) {
  Probe probe;
  for (int i = 0; i < 3; ++i)
    probe.vertices[i] = {format.snap(window[i].x), format.snap(window[i].y)};
  if (const Box bounds = state.bounds(format); !bounds.empty()) probe.box = bounds;
  probe.samples = format.samples;
  probe.cull = state.cull;
  probe.front_face = state.front_face;
  probe.say_inside = true;
  return probe;
}

}  // namespace

void replay_frame(const Block& block, const Frame& frame, const FrameFormat& format,
                  std::uint64_t seed, const std::function<bool(Stimulus)>& run) {
  Random random(seed);
  std::vector<Probe> probes;
  const auto run_parts = [&](std::ptrdiff_t least) {
    auto first = probes.begin();
    while (probes.end() - first >= least) {
      const auto end = first + std::min(kProbesInPart, probes.end() - first);
      Stimulus part{"scene", {first, end}};
      for (Probe& probe : part.probes) probe.traffic = kLightTraffic.draw(random);
      if (!run(std::move(part))) return false;
      first = end;
    }
    probes.erase(probes.begin(), first);
    return true;
  };

  std::uint16_t tag = 0;
  Polygon polygon;
  for (const Pass& pass : frame.passes) {
    for (const Draw& draw : pass.draws) {
      const Clipper clipper(format, draw.state, draw.geometry->space);
      for (const VertexIndices& triangle : draw.geometry->triangles) {
        clipper.clip(draw.geometry->corners(triangle), polygon);
        for (int piece = 0; piece < polygon.piece_count(); ++piece) {
          Probe drawn = drawn_probe(polygon.piece(piece), draw.state, format);
          drawn.tag = tag++;
          block.add_probes_of(drawn, probes);
          if (!run_parts(kProbesInPart)) return;
        }
      }
    }
  }
  run_parts(1);
}

}  // namespace rastersim::verify
