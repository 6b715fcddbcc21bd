#pragma once

#include <array>
#include <cstdint>

#include "model/core/units.h"

// A burst is a few items in a row, which the host handles at once, one in each vector lane.
namespace rastersim {

inline constexpr int kMaxBurst = 4;

struct alignas(32) BurstValues : std::array<std::int64_t, kMaxBurst> {};

// Some of a burst's items.
struct Selection {
  BurstValues places;  // Of each, in the burst.
  BurstValues ranks;   // For each place, how many of them come before it.
  BurstValues kept;    // All ones for the first `count`.
  Count count;
  Count last_place;
};

// By a bit for each place.
inline constexpr std::array<Selection, 1 << kMaxBurst> kSelections = [] {
  std::array<Selection, 1 << kMaxBurst> selections{};
  for (unsigned bits = 0; bits < selections.size(); ++bits) {
    Selection& selection = selections[bits];
    for (int place = 0; place < kMaxBurst; ++place) {
      selection.ranks[place] = selection.count;
      if ((bits >> place & 1) == 0) continue;
      selection.places[selection.count] = selection.last_place = place;
      selection.kept[selection.count++] = -1;
    }
  }
  return selections;
}();

}  // namespace rastersim
