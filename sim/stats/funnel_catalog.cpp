#include "sim/stats/catalog.h"

namespace rastersim {

StatisticList funnel_statistics(const Funnel& funnel, const Settings& settings) {
  const Funnel& f = funnel;
  const Count stamp_samples =
      Count{settings.machine.footprint().pixels()} * settings.format.samples;
  StatisticList list;
  list.reserve(64);
  for (const FunnelField& field : funnel_fields()) {
    list.push_back({std::string(field.path), f.*field.member, field.help});
  }
  list.insert(
      list.end(),
      {{"hiz.reject_rate", ratio(f.hiz_rejected, f.tiles_emitted),
        "hiz.rejected over tiles.emitted."},
       {"samples.tested", f.stamps_tested * stamp_samples, "Sample positions in stamps.tested."},
       {"samples.test_efficiency", ratio(f.samples_covered, f.stamps_tested * stamp_samples),
        "samples.covered over samples.tested."},
       {"quads.efficiency", ratio(f.pixels_covered, 4 * f.quads_emitted),
        "The share of the emitted quads' pixels that are covered."},
       {"quads.shaded_efficiency", ratio(f.pixels_shaded, 4 * f.quads_shaded),
        "The share of the shaded quads' lanes that are not helpers."},
       {"pixels.helpers", 4 * f.quads_shaded - f.pixels_shaded,
        "Lanes of shaded quads that only feed derivatives."},
       {"early_z.quads_killed", f.quads_emitted - f.quads_shaded,
        "Quads that lost all of their samples to the early test."},
       {"early_z.samples_killed",
        f.samples_covered - f.samples_passed - f.samples_discarded - f.samples_failed_late,
        "Samples that failed the early test."},
       {"early_z.kill_rate", ratio(f.quads_emitted - f.quads_shaded, f.quads_emitted),
        "early_z.quads_killed over quads.emitted."},
       {"shader.warp_fill", ratio(f.quads_shaded, f.warps * settings.machine.shader.warp_quads),
        "The share of the launched warps' places that held a quad."},
       {"zcache.hits", f.cache_accesses - f.cache_misses, "Lookups that found their line."},
       {"zcache.hit_rate", ratio(f.cache_accesses - f.cache_misses, f.cache_accesses),
        "zcache.hits over zcache.accesses."},
       {"memory.bytes", f.bytes_read + f.bytes_written, "Bytes read and written."}});
  return list;
}

}  // namespace rastersim
