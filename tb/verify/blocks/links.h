#pragma once

#include "model/core/machine.h"
#include "tb/verify/stimulus/stimulus.h"

// The ports of each link, as the contract gives them, and their values by the golden model.
namespace rastersim::verify {

// `count` values of `width` bits, the first in the lowest.
struct Port {
  std::string name;
  int width;
  int count = 1;
  bool is_signed = false;
};

// NAME_valid, NAME_ready and the ports that carry an item.
struct Link {
  std::string name;
  bool is_input;
  std::vector<Port> ports = {};

  Link& add(const std::string& part, int width, int count = 1, bool is_signed = false);
  std::string valid() const { return name + (is_input ? "_valid_i" : "_valid_o"); }
  std::string ready() const { return name + (is_input ? "_ready_o" : "_ready_i"); }
};

// An item: every value of each of a link's ports, in their order.
using Beat = std::vector<std::int64_t>;

// For each sample index, a bit for each pixel of a stamp.
using Masks = std::array<std::uint64_t, kMaxSamples>;

inline constexpr const char* kSamplesPort = "samples_log2_i";

// A stamp's pixels are numbered in Morton order, with x in the even bits.
struct LanePlace {
  Pixel x;
  Pixel y;
};
constexpr LanePlace lane_place(int lane) {
  LanePlace place{0, 0};
  for (int bit = 0; bit < 3; ++bit) {
    place.x |= (lane >> 2 * bit & 1) << bit;
    place.y |= (lane >> (2 * bit + 1) & 1) << bit;
  }
  return place;
}

// Edge i runs from one of these to the other.
inline std::pair<golden::Point, golden::Point> edge_ends(const golden::Triangle& triangle, int i) {
  return {triangle.vertices()[(i + 1) % 3], triangle.vertices()[(i + 2) % 3]};
}

// Each function that gives a link has a twin that gives its beat. Every link starts with its tag.
struct Links {
  FrameFormat format;
  StampSize stamp;

  int slope_bits() const { return format.guard_band_bits + format.subpixel_bits + 1; }
  golden::Point corner(Pixel x, Pixel y) const;
  Box stamp_at(Pixel x, Pixel y) const;

  // A box of pixels and the edges: a region, or the start of a tile.
  Link boxed(const std::string& name, bool is_input) const;
  Beat boxed(const Probe& probe, const golden::Triangle& triangle, const Box& box) const;

  // A stamp's place, the edge values there, and masks: a stamp, or the start of a group.
  Link masked(const std::string& name, bool is_input, int lanes) const;
  Beat masked(const Probe& probe, const golden::Triangle& triangle, const Box& place,
              const Masks& masks) const;

  // The samples of the stamp that the triangle covers in the probe's box.
  Masks coverage(const Probe& probe, const golden::Triangle& triangle, const Box& place) const;
};

void add_box(Link& link);
void add_box(Beat& beat, const Box& box);
void add_samples(Link& link);
void add_samples(Beat& beat, const Probe& probe);

}  // namespace rastersim::verify
