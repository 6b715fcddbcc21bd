#include "model/pipeline/stats/funnel.h"

#include <array>

namespace rastersim {
namespace {

constexpr auto kFields = std::to_array<FunnelField>({
    {"triangles.submitted", &Funnel::triangles_submitted, "Input triangles."},
    {"triangles.not_finite", &Funnel::triangles_not_finite,
     "Discarded for a NaN or infinite position."},
    {"triangles.outside", &Funnel::triangles_outside, "Dropped by clip, wholly out of view."},
    {"triangles.cut", &Funnel::triangles_cut, "Cut by a clip plane into one or more pieces."},
    {"triangles.after_clip", &Funnel::pieces, "Whole triangles and pieces that left clip."},
    {"triangles.culled.zero_area", &Funnel::culled_zero_area,
     "Pieces with no area after snapping."},
    {"triangles.culled.facing", &Funnel::culled_facing, "Pieces culled by draw.cull."},
    {"triangles.culled.no_sample", &Funnel::culled_no_sample,
     "Pieces whose bounding box holds no sample inside the frame and scissor."},
    {"triangles.bin_entries", &Funnel::bin_entries, "Entries in tiled mode's bin lists."},
    {"triangles.set_up", &Funnel::triangles_set_up,
     "Pieces that left setup. Tiled mode sets a piece up once for each of its bins."},
    {"tiles.tested", &Funnel::tiles_tested, "Tiles, or scanline rows, that the walker tested."},
    {"tiles.rejected", &Funnel::tiles_rejected, "Those that it found outside the triangle."},
    {"tiles.emitted", &Funnel::tiles_emitted, "Last-level tiles that left the walker."},
    {"tiles.inside", &Funnel::tiles_inside, "Those that it found wholly inside the triangle."},
    {"hiz.rejected", &Funnel::hiz_rejected, "Tiles dropped because no sample could pass."},
    {"hiz.accepted", &Funnel::hiz_accepted, "Tiles in which every sample was sure to pass."},
    {"stamps.tested", &Funnel::stamps_tested,
     "Stamps that left the edge stage. The stamps that an engine's units test in step count once."},
    {"stamps.empty", &Funnel::stamps_empty, "Those with no covered sample."},
    {"quads.emitted", &Funnel::quads_emitted, "Quads with a covered sample."},
    {"quads.shaded", &Funnel::quads_shaded, "Quads sent to the shader."},
    {"pixels.covered", &Funnel::pixels_covered, "Pixels of emitted quads with a covered sample."},
    {"pixels.shaded", &Funnel::pixels_shaded, "Lanes of shaded quads that are not helpers."},
    {"samples.covered", &Funnel::samples_covered, "Covered samples in tiles that passed Hi-Z."},
    {"samples.passed", &Funnel::samples_passed, "Samples that passed the depth test."},
    {"samples.discarded", &Funnel::samples_discarded, "Samples that the shader discarded."},
    {"samples.failed_late", &Funnel::samples_failed_late,
     "Samples that failed the depth test after shading."},
    {"shader.warps", &Funnel::warps, "Warps launched, full or not."},
    {"zcache.accesses", &Funnel::cache_accesses, "Lookups: one for each line that a group needs."},
    {"zcache.misses", &Funnel::cache_misses, "Lookups that had to allocate a line."},
    {"memory.bytes_read", &Funnel::bytes_read, "Depth and bin-list bytes read."},
    {"memory.bytes_written", &Funnel::bytes_written, "Depth and bin-list bytes written."},
});
static_assert(sizeof(Funnel) == kFields.size() * sizeof(Count), "a counter has no name");

}  // namespace

std::span<const FunnelField> funnel_fields() { return kFields; }

Funnel& Funnel::operator+=(const Funnel& other) {
  for (const FunnelField& field : kFields) this->*field.member += other.*field.member;
  return *this;
}

}  // namespace rastersim
