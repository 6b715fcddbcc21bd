#pragma once

#include <string>

#include "sim/cli/dut.h"
#include "sim/sweep/simulator.h"

namespace rastersim {

// Simulates a sweep's points with the stages of --rtl and --dut in the loop. Throws InputError.
Simulator rtl_simulator(const std::string& rtl, const DutRequest& dut);

}  // namespace rastersim
