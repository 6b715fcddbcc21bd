#include "sim/pictures/color_target.h"

#include <bit>

namespace rastersim {
namespace {

// A NaN gives 0.
float saturate(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

// NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is not negative.
std::uint8_t to_byte(float unit) { return static_cast<std::uint8_t>(unit * 255 + 0.5F); }

inline Rgb to_bytes(const Color& color) {
  return {to_byte(saturate(color[0])), to_byte(saturate(color[1])), to_byte(saturate(color[2]))};
}

Rgb blended(const Color& color, Rgb under) {
  const float alpha = saturate(color[3]);
  for (int i = 0; i < 3; ++i) {
    under[i] = to_byte(saturate(color[i]) * alpha + under[i] / 255.0F * (1 - alpha));
  }
  return under;
}

// The lanes of a stamp at (x, y) that lie in the box. A faulty stage may pass any others.
LaneMask lanes_in(const Box& box, Pixel x, Pixel y) {
  const Box inside = intersect(box, {x, y, x + 8, y + 8});
  if (inside.empty()) return 0;
  return lane_columns(inside.x0 - x, inside.x1 - x) & lane_rows(inside.y0 - y, inside.y1 - y);
}

}  // namespace

ColorTarget::ColorTarget(const Frame& frame, const FrameFormat& format, const Color& background,
                         std::optional<Box> region)
    : format_(format),
      region_(region.value_or(format.box())),
      index_(frame),
      samples_(Count{region_.width()} * region_.height() * format.samples, to_bytes(background)) {}

void ColorTarget::on_depth_results(std::span<const DepthResult> results) {
  for (const DepthResult& result : results) {
    LaneMask passed = 0;
    whole_pixels_ = ~LaneMask{0};
    for (const LaneMask lanes : std::span(result.passed, format_.samples)) {
      passed |= lanes;
      whole_pixels_ &= lanes;
    }
    passed &= lanes_in(region_, result.x, result.y);
    if (passed == 0) continue;
    select(*result.triangle);
    if (piece_->surface.uniform()) {
      write(result, passed, piece_->uniform_color);
    } else {
      shade_quads(result, passed);
    }
  }
}

void ColorTarget::select(const Triangle& triangle) {
  const TriangleTag& tag = triangle.tag;
  if (piece_ && piece_->id == tag.id && piece_->index == tag.piece) return;
  const TriangleIndex::Entry& entry = index_.draws()[tag.draw->index];
  const Draw& draw = *entry.draw;
  const TrianglePositions input = draw.geometry->corners(entry.indices(tag.id));
  tag.draw->clipper.clip(input, polygon_);
  const Surface surface(draw, entry.indices(tag.id), format_);
  piece_ =
      Piece{tag.id,
            tag.piece,
            &draw.state,
            Interpolator(input, polygon_, tag.piece, triangle.swapped, draw.state.interpolation),
            surface,
            surface.uniform() ? surface.shade({Weights{1, 0, 0}}, 0) : Color{}};
}

void ColorTarget::shade_quads(const DepthResult& result, LaneMask passed) {
  const Surface& surface = piece_->surface;
  std::array<Weights, 4> quad{};
  for (LaneMask heads = quad_heads(passed); heads != 0; heads &= heads - 1) {
    const int head = std::countr_zero(heads);
    const auto live = [&](int lane) { return (passed >> (head + lane) & 1) != 0; };
    for (int lane = 0; lane < 4; ++lane) {
      if (live(lane) || surface.needs_helpers()) quad[lane] = weights_at(result, head + lane);
    }
    for (int lane = 0; lane < 4; ++lane) {
      if (live(lane)) write(result, LaneMask{1} << (head + lane), surface.shade(quad, lane));
    }
  }
}

Weights ColorTarget::weights_at(const DepthResult& result, int lane) const {
  const bool centroid = piece_->state->centroid;
  unsigned covered = 0;
  for (int sample = 0; centroid && sample < format_.samples; ++sample) {
    covered |= static_cast<unsigned>(result.covered[sample] >> lane & 1) << sample;
  }
  const SamplePosition at = shading_position(format_, centroid, covered);
  return piece_->interpolator.weights(
      result.triangle->step(result.origin, lane_x(lane) * format_.pixel_size() + at.x,
                            lane_y(lane) * format_.pixel_size() + at.y));
}

std::span<Rgb> ColorTarget::samples_at(Pixel x, Pixel y) {
  const Count pixel = Count{y - region_.y0} * region_.width() + (x - region_.x0);
  return std::span(samples_).subspan(pixel * format_.samples, format_.samples);
}

void ColorTarget::write(const DepthResult& result, LaneMask lanes, const Color& color) {
  const Rgb opaque = to_bytes(color);
  const bool blend = piece_->state->blend;
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    const std::span<Rgb> stored = samples_at(result.x + kLaneCoordinates<lane_x>[lane],
                                             result.y + kLaneCoordinates<lane_y>[lane]);
    if (!blend && (whole_pixels_ >> lane & 1) != 0) {
      std::ranges::fill(stored, opaque);
      continue;
    }
    for (std::size_t sample = 0; sample < stored.size(); ++sample) {
      if ((result.passed[sample] >> lane & 1) == 0) continue;
      stored[sample] = blend ? blended(color, stored[sample]) : opaque;
    }
  }
}

Image ColorTarget::resolve() const {
  const int samples = format_.samples;
  const int shift = std::countr_zero(static_cast<unsigned>(samples));
  Image image{region_.width(), region_.height(), 3, {}};
  if (samples == 1) {
    const auto* const first = reinterpret_cast<const std::uint8_t*>(samples_.data());
    image.bytes.assign(first, first + samples_.size() * sizeof(Rgb));
    return image;
  }
  image.bytes.resize(samples_.size() / samples * 3);
  std::uint8_t* next = image.bytes.data();
  for (const Rgb *pixel = samples_.data(), *end = pixel + samples_.size(); pixel < end;
       pixel += samples) {
    std::array<int, 3> sum{};
    for (const Rgb& sample : std::span(pixel, samples)) {
      for (int i = 0; i < 3; ++i) sum[i] += sample[i];
    }
    for (int i = 0; i < 3; ++i) {
      *next++ = static_cast<std::uint8_t>((sum[i] + samples / 2) >> shift);
    }
  }
  return image;
}

}  // namespace rastersim
