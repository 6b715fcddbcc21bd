#include "model/pipeline/depth/depth_buffer.h"

#include <sys/mman.h>

#include <cwchar>
#include <new>

namespace rastersim {

DepthBuffer::DepthBuffer(const FrameFormat& format)
    : format_(format),
      squares_per_row_(divide_up(format.width, 8)),
      squares_(squares_per_row_ * divide_up(format.height, 8)),
      square_size_(kMaxLanes * format.samples) {
  // Small triangles jump about the buffer, and huge pages spare them most TLB misses.
  constexpr std::size_t kHugePage = 2 << 20;
  const std::size_t used = (squares_ * square_size_ + kBlockLanes) * sizeof(DepthCode);
  const std::size_t bytes = divide_up(used, kHugePage) * kHugePage;
  codes_.reset(static_cast<DepthCode*>(std::aligned_alloc(kHugePage, bytes)));
  if (!codes_) throw std::bad_alloc();
  madvise(codes_.get(), bytes, MADV_HUGEPAGE);
  clear(0);
}

void DepthBuffer::clear(DepthCode code) {
  // The C library fills with the widest stores that the host has.
  static_assert(sizeof(wchar_t) == sizeof(DepthCode));
  std::wmemset(reinterpret_cast<wchar_t*>(codes_.get()), code,
               squares_ * square_size_ + kBlockLanes);
}

std::vector<DepthCode> DepthBuffer::image(Pixel first_row, Pixel rows) const {
  rows = std::min(rows, format_.height - first_row);
  std::vector<DepthCode> image(Count{rows} * format_.width * format_.samples);
  const Pixel width = format_.width;
  const int samples = format_.samples;
  for (Pixel row = 0; row < rows; ++row) {
    for (int sample = 0; sample < samples; ++sample) {
      const DepthCode* square = at(place_of(0, first_row + row)) + sample * kMaxLanes;
      DepthCode* next = &image[Count{row} * width * samples + sample];
      for (Pixel left = width; left > 0; left -= 8, square += square_size_) {
#pragma GCC unroll 8
        for (Pixel x = 0; x < 8; ++x) {
          if (x < left) next[x * samples] = square[lane_of(x, 0)];
        }
        if (left > 8) next += 8 * samples;
      }
    }
  }
  return image;
}

}  // namespace rastersim
