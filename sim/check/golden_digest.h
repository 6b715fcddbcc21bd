#pragma once

#include <optional>
#include <stop_token>

#include "sim/check/digest.h"

namespace rastersim {

// Empty only if `stop` was requested. Each of the `threads` renders a band of rows.
std::optional<FrameDigest> golden_digest(const Frame& frame, const FrameFormat& format,
                                         const std::stop_token& stop = {}, int threads = 1);

}  // namespace rastersim
