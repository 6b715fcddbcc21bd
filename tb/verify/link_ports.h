#pragma once

#include "model/core/random.h"
#include "tb/unit/field.h"
#include "tb/verify/blocks/block.h"

namespace rastersim::verify {

// A link on a unit's pins. Throws InputError for a wrong port.
class LinkPorts {
 public:
  LinkPorts(const Unit& unit, const Link& link);

  void write(const Beat& beat) const;
  void read(Beat& beat) const;

  // Junk on every pin but the sample count, which a unit may treat as a setting.
  void scramble(Random& random) const;

  std::uint8_t& valid;
  std::uint8_t& ready;

 private:
  std::vector<std::pair<Field, int>> values_;
};

// Throws InputError that lists each port which is missing, wrong, or an input that nothing drives.
void check_ports(const Unit& unit, const Block& block);

}  // namespace rastersim::verify
