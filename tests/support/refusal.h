#pragma once

#include <string>

#include "model/core/errors.h"

namespace rastersim::test {

// The message of the InputError that `body` throws, or "accepted".
template <class Body>
std::string refusal(Body body) {
  try {
    body();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace rastersim::test
