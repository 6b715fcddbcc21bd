#pragma once

#include <string_view>

namespace rastersim {

// The instruction set that the stages use on this host, such as "AVX2". It changes no result.
std::string_view simd_target();

}  // namespace rastersim
