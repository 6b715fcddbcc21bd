#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// The binary number types of mesh files.
namespace rastersim {

enum class Scalar : std::uint8_t {
  kInt8,
  kUint8,
  kInt16,
  kUint16,
  kInt32,
  kUint32,
  kFloat,
  kDouble
};

// Calls `visitor` with a zero of the type.
template <class Visitor>
[[gnu::always_inline]] inline auto visit_scalar(Scalar type, Visitor visitor) {
  switch (type) {
    case Scalar::kInt8:
      return visitor(std::int8_t{});
    case Scalar::kUint8:
      return visitor(std::uint8_t{});
    case Scalar::kInt16:
      return visitor(std::int16_t{});
    case Scalar::kUint16:
      return visitor(std::uint16_t{});
    case Scalar::kInt32:
      return visitor(std::int32_t{});
    case Scalar::kUint32:
      return visitor(std::uint32_t{});
    case Scalar::kFloat:
      return visitor(float{});
    default:
      return visitor(double{});
  }
}

inline int size_of(Scalar type) {
  return visit_scalar(type, [](auto zero) { return static_cast<int>(sizeof zero); });
}

template <class Number>
Number read_number(const char* bytes, std::endian order = std::endian::little) {
  std::array<char, sizeof(Number)> copy{};
  std::memcpy(copy.data(), bytes, copy.size());
  if (order != std::endian::native) std::ranges::reverse(copy);
  return std::bit_cast<Number>(copy);
}

inline double read_scalar(const char* bytes, Scalar type, std::endian order = std::endian::little) {
  return visit_scalar(
      type, [&]<class Number>(Number) -> double { return read_number<Number>(bytes, order); });
}

}  // namespace rastersim
