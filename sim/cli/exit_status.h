#pragma once

namespace rastersim {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailed = 1;  // A mismatch, a failed assertion or a hang.
inline constexpr int kExitBadInput = 2;

}  // namespace rastersim
