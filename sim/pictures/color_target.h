#pragma once

#include <optional>

#include "model/pipeline/observer.h"
#include "sim/check/triangle_index.h"
#include "sim/pictures/image.h"
#include "sim/pictures/surface.h"

namespace rastersim {

using Rgb = std::array<std::uint8_t, 3>;

// The colour buffer of one frame, eight bits a channel for each sample. It shades each pixel that
// has a passing sample once, and writes or blends the colour into those samples.
class ColorTarget final : public Observer {
 public:
  static constexpr Color kBackground{0.09F, 0.11F, 0.15F, 1};

  // The frame must outlive it. With `region`, it holds only those pixels.
  ColorTarget(const Frame& frame, const FrameFormat& format, const Color& background = kBackground,
              std::optional<Box> region = std::nullopt);

  void on_depth_results(std::span<const DepthResult> results) override;

  // The mean of each pixel's samples.
  Image resolve() const;

 private:
  struct Piece {
    TriangleId id;
    int index;
    const DrawState* state;
    Interpolator interpolator;
    Surface surface;
    Color uniform_color;
  };

  void select(const Triangle& triangle);
  void shade_quads(const DepthResult& result, LaneMask passed);
  Weights weights_at(const DepthResult& result, int lane) const;
  void write(const DepthResult& result, LaneMask lanes, const Color& color);
  std::span<Rgb> samples_at(Pixel x, Pixel y);

  FrameFormat format_;
  Box region_;
  TriangleIndex index_;
  std::vector<Rgb> samples_;
  Polygon polygon_;
  std::optional<Piece> piece_;
  LaneMask whole_pixels_ = 0;  // The lanes of the result in hand whose samples all passed.
};

}  // namespace rastersim
