#include "tb/cosim/pin_mismatch.h"

#include <sstream>

namespace rastersim {

std::string PinMismatch::text() const {
  std::ostringstream out;
  const auto print = [&](std::uint64_t value) {
    if (in_mask()) {
      out << "0x" << std::hex << value << std::dec;
    } else {
      out << static_cast<std::int64_t>(value);
    }
  };
  out << field->name();
  if (field->is_array()) out << (in_mask() ? " for sample " : " at index ") << index;
  out << " is ";
  print(actual);
  out << ", and the model has ";
  print(expected);
  return out.str();
}

void Take::fail(const PinMismatch& mismatch) { throw mismatch; }

std::string place_text(const TriangleTag& tag, Pixel x, Pixel y, int lane) {
  return "triangle " + std::to_string(tag.id) + ", pixel (" + std::to_string(x + lane_x(lane)) +
         ", " + std::to_string(y + lane_y(lane)) + ")";
}

}  // namespace rastersim
