#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "model/golden/triangle.h"
#include "tb/unit/blocks.h"

namespace rastersim::verify {

inline constexpr int kMostSetupSteps = (1 << kSetupStepBits) - 1;

// How one input and its results cross the handshakes.
struct Traffic {
  int gap = 0;               // Idle cycles before the offer.
  int hold = 0;              // Cycles that its first result is refused.
  std::uint32_t stalls = 0;  // And more for each result: four bits each, used in rotation.
  int reset_after = 0;       // If not 0, reset comes so many cycles after the offer begins.

  int wait_of(std::size_t result) const {
    return (result == 0 ? hold : 0) + static_cast<int>(stalls >> result % 8 * 4 & 0xF);
  }
  bool operator==(const Traffic&) const = default;
};

// One input, in terms that suit every block: a triangle, seen through a box of pixels.
struct Probe {
  std::array<golden::Point, 3> vertices{};  // Snapped, in either winding.
  Box box;
  int samples = 1;
  int steps = 1;  // That setup spends on it.
  Cull cull = Cull::kNone;
  FrontFace front_face = FrontFace::kCounterClockwise;
  bool say_inside = false;  // A tile that is wholly covered is offered as such.
  std::uint64_t masks = 0;  // If not 0, seeds the quad emitter's input in the triangle's place.
  std::uint16_t tag = 0;
  Traffic traffic;

  golden::Triangle triangle(const FrameFormat& format) const;
  FrameFormat with_samples(FrameFormat format) const {
    format.samples = samples;
    return format;
  }
};

// One run of a unit, from power-on. It holds everything that the run depends on.
struct Stimulus {
  std::string name;
  std::vector<Probe> probes;

  // If not 0, seeds the unit's initial state and the junk on its data pins while valid is low.
  std::uint64_t noise = 0;
};

// The probes that a block takes.
struct Reach {
  Pixel side;     // Of most boxes, at most.
  bool one_tile;  // Every box lies in one aligned square of that side.
  bool culls;     // Triangles of no area, and empty boxes, are legal.
  std::vector<int> sample_counts;
};

// The largest frame that the format's coordinates can address.
Box widest_frame(const FrameFormat& format);

// The greatest magnitude of a snapped coordinate.
inline std::int64_t coordinate_limit(const FrameFormat& format) {
  return std::int64_t{format.guard_band()} * format.pixel_size();
}

// Whether a block of that reach may be given the probe.
bool is_legal(const Probe& probe, const Reach& reach, const FrameFormat& format);

}  // namespace rastersim::verify
