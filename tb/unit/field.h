#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "tb/unit/unit.h"

namespace rastersim {

static_assert(std::endian::native == std::endian::little, "Field reads words as bytes");

// A port seen as `count` values, the first in the lowest bits. Each lies in eight bytes of the
// port: it has up to 57 bits, or 60, or 64.
class Field {
 public:
  enum class Sign : std::uint8_t { kUnsigned, kSigned };

  // `width` = 0 takes the width of the port. Throws InputError as Unit::pin does.
  Field(const Unit& unit, const std::string& name, int width, int count = 1,
        Sign sign = Sign::kUnsigned)
      : pin_(unit.pin(name, width * count)),
        width_(pin_.bits / count),
        last_window_((pin_.bits + 31) / 32 * 4 - 8),
        mask_(~std::uint64_t{0} >> (64 - width_)),
        sign_(sign == Sign::kSigned ? std::uint64_t{1} << (width_ - 1) : 0) {}

  std::string_view name() const { return pin_.name; }
  bool is_array() const { return width_ != pin_.bits; }

  // A signed value comes back extended to 64 bits.
  [[gnu::always_inline]] std::uint64_t read(int index = 0) const {
    const unsigned first = index * width_;
    std::uint64_t value = 0;
    if (pin_.bits <= 64) {
      value = load() >> first;
    } else {
      const unsigned byte = std::min(first / 8, last_window_);
      std::memcpy(&value, as<char>() + byte, sizeof value);
      value >>= first - 8 * byte;
    }
    return ((value & mask_) ^ sign_) - sign_;
  }

  // Keeps the bits of `value` that fit.
  [[gnu::always_inline]] void write(std::uint64_t value, int index = 0) const {
    const unsigned first = index * width_;
    value &= mask_;
    if (!is_array()) return store(value);
    if (pin_.bits <= 64) return store((load() & ~(mask_ << first)) | value << first);
    std::uint32_t* const words = as<std::uint32_t>() + first / 32;
    const unsigned shift = first % 32;
    words[0] = (words[0] & ~(mask_ << shift)) | value << shift;
    const auto merge = [&](std::uint32_t& word, unsigned done) {
      word = (word & ~(mask_ >> done)) | value >> done;
    };
    if (shift + width_ > 32) merge(words[1], 32 - shift);
    if (shift > 0 && shift + width_ > 64) merge(words[2], 64 - shift);
  }

 private:
  template <class Integer>
  Integer* as() const {
    return static_cast<Integer*>(pin_.data);
  }

  [[gnu::always_inline]] std::uint64_t load() const {
    if (pin_.bits <= 16) return pin_.bits <= 8 ? *as<std::uint8_t>() : *as<std::uint16_t>();
    return pin_.bits <= 32 ? *as<std::uint32_t>() : *as<std::uint64_t>();
  }

  [[gnu::always_inline]] void store(std::uint64_t value) const {
    if (pin_.bits <= 8) {
      *as<std::uint8_t>() = value;
    } else if (pin_.bits <= 16) {
      *as<std::uint16_t>() = value;
    } else if (pin_.bits <= 32) {
      *as<std::uint32_t>() = value;
    } else {
      *as<std::uint64_t>() = value;
    }
  }

  Pin pin_;
  int width_;
  unsigned last_window_;  // Where the last eight bytes of a wide port start.
  std::uint64_t mask_;
  std::uint64_t sign_;
};

}  // namespace rastersim
