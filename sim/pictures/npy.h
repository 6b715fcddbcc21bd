#pragma once

#include <ostream>
#include <span>

#include "model/core/frame_format.h"

namespace rastersim {

// NumPy's letters for its 32-bit types.
enum class NpyType : char { kInt32 = 'i', kUint32 = 'u', kFloat32 = 'f' };

// An array of shape (height, width, samples), in version 1.0 of NumPy's format.
void write_npy(std::ostream& out, const FrameFormat& format, NpyType type,
               std::span<const std::byte> values);

}  // namespace rastersim
