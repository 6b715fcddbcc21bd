#pragma once

#include <cstdint>
#include <iterator>
#include <random>
#include <utility>

namespace rastersim {

// The same numbers on every host. The standard fixes mt19937_64, but not its distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }

  // From `low` to `high`, both included.
  template <class Integer>
  Integer between(Integer low, Integer high) {
    const auto span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    return static_cast<Integer>(static_cast<std::uint64_t>(low) + bits() % span);
  }

  // From `low` up to `high`.
  double uniform(double low = 0, double high = 1) {
    return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
  }

  bool chance(double probability) { return uniform() < probability; }

  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[bits() % values.size()];
  }

  template <class Range>
  void shuffle(Range& range) {
    for (std::size_t i = std::size(range); i > 1; --i) std::swap(range[i - 1], range[bits() % i]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace rastersim
