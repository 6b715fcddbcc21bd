#include "sim/sweep/point_memory.h"

#include "model/pipeline/depth/depth_line.h"
#include "model/pipeline/items.h"
#include "sim/stats/run_result.h"

namespace rastersim {
namespace {

constexpr Bytes kProcess = 32 << 20;
constexpr Bytes kDigest = sizeof(std::uint64_t);
constexpr Bytes kTileState = 32;  // Hi-Z's bounds for a tile, and the updates on their way.

template <class... Types>
constexpr Bytes kSize = (Bytes{sizeof(Types)} + ...);

}  // namespace

Bytes frame_memory(const Load& load) {
  // Sorting or transforming geometry holds two copies of it.
  return 2 * load.vertices * kSize<Position, Normal> + load.triangles * kSize<VertexIndices> +
         load.draws * kSize<Draw, Geometry, DrawContext>;
}

Bytes golden_memory(const Load& load, int frame_count, const FrameFormat& format) {
  // The digests are held by the child and the parent, each as they are and as bytes.
  return kProcess + frame_memory(load) + format.sample_count() * kSize<DepthCode> +
         4 * kDigest * load.triangles * frame_count;
}

Bytes point_memory(const Load& load, int frame_count, const Settings& settings, bool check) {
  const Machine& machine = settings.machine;
  const Count samples = settings.format.sample_count();
  const Count tiles = samples / settings.format.samples / machine.leaf_tile() / machine.leaf_tile();
  Bytes bytes = kProcess + frame_memory(load) + samples * kSize<DepthCode> +
                samples / kLineSamples * kSize<DepthLine> + tiles * kTileState +
                load.draws * frame_count * kSize<DrawResult, Funnel>;
  if (check) bytes += load.triangles * kDigest;
  if (machine.mode == PipelineMode::kTiled) bytes += 2 * load.triangles * kSize<ScreenTriangle>;
  return bytes;
}

}  // namespace rastersim
