#include "sim/pictures/npy.h"

#include <fmt/core.h>

namespace rastersim {

void write_npy(std::ostream& out, const FrameFormat& format, NpyType type,
               std::span<const std::byte> values) {
  using namespace std::string_view_literals;
  // The magic string, the version, and the length of a header that puts the data at byte 128.
  constexpr std::string_view kStart = "\x93NUMPY\x01\x00\x76\x00"sv;
  const std::string header =
      fmt::format("{{'descr': '{}{}4', 'fortran_order': False, 'shape': ({}, {}, {}), }}",
                  std::endian::native == std::endian::little ? '<' : '>', static_cast<char>(type),
                  format.height, format.width, format.samples);
  out << kStart << fmt::format("{:<117}\n", header);
  out.write(reinterpret_cast<const char*>(values.data()), std::ssize(values));
}

}  // namespace rastersim
