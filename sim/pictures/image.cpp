#include "sim/pictures/image.h"

#include <png.h>
#include <zlib.h>

namespace rastersim {
namespace {

void write_bytes(png_structp png, png_bytep bytes, std::size_t size) {
  static_cast<std::ostream*>(png_get_io_ptr(png))
      ->write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(size));
}

// libpng reports an error by jumping back here, so nothing in this function has a destructor.
bool encode(png_structp png, png_infop info, std::ostream& out, const Image& image) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  png_set_write_fn(png, &out, write_bytes, [](png_structp) {});
  png_set_IHDR(png, info, image.width, image.height, 8,
               image.channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_level(png, 1);
  png_set_compression_strategy(png, Z_RLE);
  png_write_info(png, info);
  for (Pixel y = 0; y < image.height; ++y) png_write_row(png, image.at(0, y));
  png_write_end(png, info);
  return true;
}

}  // namespace

void write_png(std::ostream& out, const Image& image) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  if (info == nullptr || !encode(png, info, out, image)) out.setstate(std::ios::failbit);
  png_destroy_write_struct(&png, &info);
}

}  // namespace rastersim
