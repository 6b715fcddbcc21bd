#include "model/pipeline/simd_target.h"

#include <hwy/targets.h>

namespace rastersim {

// Highway lists the best first.
std::string_view simd_target() { return hwy::TargetName(hwy::SupportedAndGeneratedTargets()[0]); }

}  // namespace rastersim
