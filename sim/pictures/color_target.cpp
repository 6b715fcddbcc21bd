#include "sim/pictures/color_target.h"

#include "sim/check/passed_samples.h"

namespace rastersim {
namespace {

// A NaN gives 0.
float saturate(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

// NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is not negative.
std::uint8_t to_byte(float unit) { return static_cast<std::uint8_t>(unit * 255 + 0.5F); }

std::array<std::uint8_t, 3> to_bytes(const Color& color) {
  return {to_byte(saturate(color[0])), to_byte(saturate(color[1])), to_byte(saturate(color[2]))};
}

}  // namespace

ColorTarget::ColorTarget(const Frame& frame, const FrameFormat& format, const Color& background)
    : format_(format), index_(frame), samples_(format.sample_count(), to_bytes(background)) {}

void ColorTarget::on_depth_results(std::span<const DepthResult> results) {
  for (const DepthResult& result : results) {
    LaneMask passed = 0;
    for (int sample = 0; sample < format_.samples; ++sample) passed |= result.passed[sample];
    passed &= lanes_in_frame(format_, result.x, result.y);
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

void ColorTarget::write(const DepthResult& result, LaneMask lanes, const Color& color) {
  const Rgb opaque = to_bytes(color);
  const bool blend = piece_->state->blend;
  const float alpha = saturate(color[3]);
  const int samples = format_.samples;
  const Count width = format_.width;
  Rgb* const corner = &samples_[(result.y * width + result.x) * samples];
  for (int sample = 0; sample < samples; ++sample) {
    for (LaneMask rest = result.passed[sample] & lanes; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      const Count pixel = kLaneCoordinates<lane_y>[lane] * width + kLaneCoordinates<lane_x>[lane];
      Rgb& stored = corner[pixel * samples + sample];
      if (!blend) {
        stored = opaque;
        continue;
      }
      for (int i = 0; i < 3; ++i) {
        stored[i] = to_byte(saturate(color[i]) * alpha + stored[i] / 255.0F * (1 - alpha));
      }
    }
  }
}

Image ColorTarget::resolve() const {
  const int samples = format_.samples;
  const int shift = std::countr_zero(static_cast<unsigned>(samples));
  Image image{format_.width, format_.height, 3,
              std::vector<std::uint8_t>(samples_.size() / samples * 3)};
  std::uint8_t* next = image.bytes.data();
  for (const Rgb *pixel = samples_.data(), *end = pixel + samples_.size(); pixel < end;
       pixel += samples) {
    std::array<int, 3> sum{};
    for (const Rgb& sample : std::span(pixel, samples)) {
      for (int i = 0; i < 3; ++i) sum[i] += sample[i];
    }
    for (int i = 0; i < 3; ++i)
      *next++ = static_cast<std::uint8_t>((sum[i] + samples / 2) >> shift);
  }
  return image;
}

}  // namespace rastersim
