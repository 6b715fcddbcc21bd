#pragma once

#include <functional>

#include "tb/verify/stimulus/stimulus.h"

namespace rastersim::verify {

using FailsOn = std::function<bool(const Stimulus&)>;

// A stimulus that still fails, and that no single step makes simpler: no probe can be left out, no
// stall or reset dropped, no box halved and no vertex brought closer. Tries only legal probes.
Stimulus shrink(Stimulus failing, const Reach& reach, const FrameFormat& format,
                const FailsOn& fails);

}  // namespace rastersim::verify
