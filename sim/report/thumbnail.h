#pragma once

#include <string>

#include "sim/pictures/image.h"

namespace rastersim {

// A data: URL of the image as a PNG, shrunk by a whole factor until no side is over `max_side`.
std::string thumbnail_url(const Image& image, Pixel max_side);

}  // namespace rastersim
