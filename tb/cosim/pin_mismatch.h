#pragma once

#include "tb/cosim/link_pins.h"

namespace rastersim {

// An output that is not what it should be.
struct PinMismatch {
  const Field* field;
  int index;
  std::uint64_t actual;
  std::uint64_t expected;

  // Both values, as "stamp_x_o is 8, and the model has 4".
  std::string text() const;
  bool in_mask() const { return field->name().ends_with("_mask_o"); }
};

// Replaces each expected value by the one on the pins. Throws PinMismatch where they differ.
struct Take {
  template <class Value>
  [[gnu::always_inline]] void operator()(const Field& field, Value& value, int i = 0) const {
    const std::uint64_t actual = field.read(i);
    const auto expected = static_cast<std::uint64_t>(value);
    if (actual != expected) [[unlikely]]
      fail({&field, i, actual, expected});
    value = static_cast<Value>(actual);
  }

  [[noreturn]] static void fail(const PinMismatch& mismatch);
};

// As "triangle 7, pixel (3, 4)", for the pixel that a lane has in a stamp at (x, y).
std::string place_text(const TriangleTag& tag, Pixel x, Pixel y, int lane = 0);

}  // namespace rastersim
