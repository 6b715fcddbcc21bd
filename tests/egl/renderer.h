#pragma once

#include <memory>
#include <vector>

#include "model/core/frame.h"

// Draws a frame with OpenGL, as an outside check and a yardstick. It uses none of the model's
// arithmetic. Subpixel bits and guard band are the device's own.
namespace rastersim::egl {

enum class Output : std::uint8_t {
  kDepth,      // No colour buffer, and no attributes.
  kColor,      // Vertex colours times the draw's, clamped, and blended in float32 over black.
  kFragments,  // A list of every fragment, whatever the depth test makes of it.
};

struct Fragment {
  TriangleId triangle;
  Pixel x;
  Pixel y;
  std::uint32_t samples;  // A bit for each covered sample.
  Uv uv;
};

class Renderer {
 public:
  // Opens the device and uploads the frame.
  Renderer(const Frame& frame, const FrameFormat& format, Output output = Output::kDepth);
  ~Renderer();

  // Clears, draws and waits until the device has finished.
  void draw();

  // Each of these draws again. Images go by row from the top, then column, then sample.
  Count samples_passed();
  std::vector<float> depth();
  std::vector<Color> color();
  std::vector<Fragment> fragments();  // In no order. A clipped triangle may have two at a pixel.

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rastersim::egl
