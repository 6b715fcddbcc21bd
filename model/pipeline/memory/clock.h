#pragma once

#include <systemc>

#include "model/core/machine.h"

namespace rastersim {

inline sc_core::sc_time clock_period(const Machine& machine) {
  return {1.0 / machine.clock_mhz, sc_core::SC_US};
}

}  // namespace rastersim
