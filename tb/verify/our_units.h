#pragma once

#include "tb/verify/campaign.h"

namespace rastersim::verify {

// Our RTL for the stage. Throws InputError for a setting that the RTL does not implement.
UnitLoader our_unit(StageId stage, const Configuration& configuration = {});

}  // namespace rastersim::verify
