#pragma once

#include <stdexcept>

namespace rastersim {

// Bad input or usage: exit status 2. The message is one line that names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A mismatch, a failed assertion or a hang: exit status 1.
class CheckFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace rastersim
