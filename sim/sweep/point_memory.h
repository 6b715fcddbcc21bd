#pragma once

#include "sim/run/host.h"
#include "sim/settings/settings.h"
#include "sim/workloads/load.h"

// Estimates that err on the large side, for deciding what may run at the same time.
namespace rastersim {

Bytes frame_memory(const Load& load);
Bytes golden_memory(const Load& load, int frame_count, const FrameFormat& format);
Bytes point_memory(const Load& load, int frame_count, const Settings& settings, bool check);

}  // namespace rastersim
