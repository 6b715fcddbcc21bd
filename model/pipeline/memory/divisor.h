#pragma once

#include <cstdint>

namespace rastersim {

// Divides 32-bit numbers by one that is fixed, with multiplications (Lemire, Kaser and Kurz,
// "Faster Remainder by Direct Computation", 2019).
class Divisor {
 public:
  explicit Divisor(std::uint32_t value) : value_(value), inverse_(~std::uint64_t{0} / value + 1) {}

  std::uint32_t remainder(std::uint32_t number) const {
    return high_word(inverse_ * number, value_);
  }

  std::uint32_t divide_up(std::uint32_t number) const {
    return value_ == 1 || number == 0 ? number : high_word(inverse_, number - 1) + 1;
  }

 private:
  static std::uint32_t high_word(std::uint64_t a, std::uint64_t b) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::uint32_t>(Wide{a} * b >> 64);
  }

  std::uint64_t value_;
  std::uint64_t inverse_;
};

}  // namespace rastersim
