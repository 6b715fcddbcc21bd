#pragma once

#include "sim/cli/dut.h"

namespace rastersim {

// Those of --rtl and the one of --dut, in pipeline order. Throws InputError.
std::vector<StageId> chosen_stages(const std::string& rtl, const DutRequest& dut);

// As "walker,edge", or "walker,edge=TOP" with a user's unit.
std::string stage_names(const std::vector<StageId>& stages, const DutRequest& dut);

}  // namespace rastersim
