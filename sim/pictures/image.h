#pragma once

#include <cstdint>
#include <ostream>
#include <vector>

#include "model/core/units.h"

namespace rastersim {

// Eight bits a channel, by row from the top, then column, then channel.
struct Image {
  Pixel width = 0;
  Pixel height = 0;
  int channels = 0;  // 1 for grey; 3 for red, green and blue.
  std::vector<std::uint8_t> bytes;

  const std::uint8_t* at(Pixel x, Pixel y) const {
    return &bytes[(Count{y} * width + x) * channels];
  }
};

// Favours speed over size. A failure is left in the stream's state.
void write_png(std::ostream& out, const Image& image);

}  // namespace rastersim
