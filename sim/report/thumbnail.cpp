#include "sim/report/thumbnail.h"

#include <sstream>

extern "C" {
#include <b64/cencode.h>
}

namespace rastersim {
namespace {

// Each pixel is the mean of a square.
Image shrink(const Image& image, Pixel factor) {
  const int channels = image.channels;
  Image small{divide_up(image.width, factor), divide_up(image.height, factor), channels, {}};
  small.bytes.reserve(Count{small.width} * small.height * channels);
  std::vector<int> sums(Count{image.width} * channels);
  for (Pixel top = 0; top < image.height; top += factor) {
    const Pixel rows = std::min(factor, image.height - top);
    std::ranges::fill(sums, 0);
    for (Pixel y = top; y < top + rows; ++y) {
      const std::uint8_t* row = image.at(0, y);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += row[i];
    }
    for (Pixel left = 0; left < image.width; left += factor) {
      const Pixel columns = std::min(factor, image.width - left);
      for (int channel = 0; channel < channels; ++channel) {
        int sum = 0;
        for (Pixel x = left; x < left + columns; ++x) sum += sums[x * channels + channel];
        small.bytes.push_back(static_cast<std::uint8_t>(sum / (rows * columns)));
      }
    }
  }
  return small;
}

// In lines, whose ends a URL ignores.
std::string base64(std::string_view bytes) {
  std::string text(2 * bytes.size() + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  const int size =
      base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
  text.resize(size + base64_encode_blockend(text.data() + size, &state));
  return text;
}

}  // namespace

std::string thumbnail_url(const Image& image, Pixel max_side) {
  std::ostringstream png;
  write_png(png, shrink(image, divide_up(std::max(image.width, image.height), max_side)));
  return "data:image/png;base64," + base64(png.view());
}

}  // namespace rastersim
