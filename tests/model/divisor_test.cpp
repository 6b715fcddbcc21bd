#include "model/pipeline/memory/divisor.h"

#include <gtest/gtest.h>

#include "model/core/units.h"

namespace rastersim {
namespace {

TEST(Divisor, AgreesWithDivisionForEveryBandwidthAndChannelCount) {
  for (std::uint32_t value = 1; value <= 4096; ++value) {
    const Divisor divisor(value);
    for (const std::uint32_t number :
         {0U, 1U, value, value + 1, 2 * value - 1, 256U, 123'456'789U, ~0U}) {
      ASSERT_EQ(divisor.remainder(number), number % value) << number << " by " << value;
      ASSERT_EQ(divisor.divide_up(number), divide_up<std::uint64_t>(number, value))
          << number << " by " << value;
    }
  }
}

}  // namespace
}  // namespace rastersim
