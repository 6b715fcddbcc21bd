#include "model/core/frame_format.h"

#include <array>
#include <string>

#include "model/core/errors.h"
#include "model/core/setting_table.h"

namespace rastersim {
namespace {

// Sixteenths of a pixel from its centre (Direct3D 11.3, 19.2.4). The pattern of N starts at N - 1.
// clang-format off
constexpr std::array<std::array<int, 2>, 2 * kMaxSamples - 1> kSampleOffsets{{
    {0, 0},
    {4, 4}, {-4, -4},
    {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
    {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
    {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
    {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8}}};
// clang-format on

}  // namespace

void FrameFormat::declare(SettingTable& table) {
  table.integer("frame.width", width, 1, kMaxFrameSide, "Width in pixels.");
  table.integer("frame.height", height, 1, kMaxFrameSide, "Height in pixels.");
  table.power_of_two("frame.samples", samples, 1, kMaxSamples, "Samples in a pixel (MSAA).");
  table.choice("frame.depth_format", depth_format, {"d24", "d16", "d32f"},
               "Format of the depth buffer.");
  table.integer("frame.subpixel_bits", subpixel_bits, 4, 8, "Fraction bits of a snapped vertex.");
  table.integer("frame.guard_band_bits", guard_band_bits, 8, 18,
                "Integer bits of a snapped vertex, with the sign. Triangles that reach further "
                "are clipped.");
}

void FrameFormat::validate() const {
  const std::string size = std::to_string(width) + "x" + std::to_string(height);
  if (sample_count() > kMaxFrameSamples) {
    throw InputError("a frame holds at most 2^28 samples: frame.width x frame.height = " + size +
                     " conflicts with frame.samples = " + std::to_string(samples));
  }
  if (std::max(width, height) > guard_band()) {
    throw InputError("frame.guard_band_bits = " + std::to_string(guard_band_bits) + " reaches " +
                     std::to_string(guard_band()) +
                     " pixels, less than frame.width x frame.height = " + size);
  }
}

SamplePosition FrameFormat::sample_position(int index) const {
  const auto [x, y] = kSampleOffsets[samples - 1 + index];
  return {(x + 8) << (subpixel_bits - 4), (y + 8) << (subpixel_bits - 4)};
}

}  // namespace rastersim
