#pragma once

#include <span>
#include <string_view>

#include "model/core/units.h"

namespace rastersim {

// The work done, from triangles down to samples and bytes. `funnel_fields` says what each counts.
struct Funnel {
  Count triangles_submitted = 0;
  Count triangles_not_finite = 0;
  Count triangles_outside = 0;
  Count triangles_cut = 0;
  Count pieces = 0;
  Count culled_zero_area = 0;
  Count culled_facing = 0;
  Count culled_no_sample = 0;
  Count bin_entries = 0;
  Count triangles_set_up = 0;

  Count tiles_tested = 0;
  Count tiles_rejected = 0;
  Count tiles_emitted = 0;
  Count tiles_inside = 0;
  Count hiz_rejected = 0;
  Count hiz_accepted = 0;
  Count stamps_tested = 0;
  Count stamps_empty = 0;
  Count quads_emitted = 0;
  Count pixels_covered = 0;
  Count samples_covered = 0;
  Count quads_shaded = 0;
  Count pixels_shaded = 0;
  Count samples_passed = 0;
  Count samples_discarded = 0;
  Count samples_failed_late = 0;
  Count warps = 0;

  Count cache_accesses = 0;
  Count cache_misses = 0;
  Count bytes_read = 0;
  Count bytes_written = 0;

  Funnel& operator+=(const Funnel& other);
  bool operator==(const Funnel&) const = default;
};

struct FunnelField {
  std::string_view path;  // The statistic's dotted name.
  Count Funnel::* member;
  std::string_view help;
};

std::span<const FunnelField> funnel_fields();

}  // namespace rastersim
