#pragma once

#include "tb/verify/coverage/code_coverage.h"

namespace rastersim::verify {

// Those of rtl/waivers.toml, then those of the file unless its name is empty. Throws InputError.
std::vector<Waiver> load_waivers(const std::string& file);

}  // namespace rastersim::verify
