#include "tb/verify/link_ports.h"

#include <algorithm>

#include "model/core/errors.h"

namespace rastersim::verify {

LinkPorts::LinkPorts(const Unit& unit, const Link& link)
    : valid(unit.wire(link.valid())), ready(unit.wire(link.ready())) {
  for (const Port& port : link.ports) {
    const Field field(unit, port.name, port.width, port.count,
                      port.is_signed ? Field::Sign::kSigned : Field::Sign::kUnsigned);
    for (int index = 0; index < port.count; ++index) values_.emplace_back(field, index);
  }
}

void LinkPorts::write(const Beat& beat) const {
  auto value = beat.begin();
  for (const auto& [field, index] : values_) field.write(*value++, index);
}

void LinkPorts::read(Beat& beat) const {
  beat.resize(values_.size());
  auto value = beat.begin();
  for (const auto& [field, index] : values_)
    *value++ = static_cast<std::int64_t>(field.read(index));
}

void LinkPorts::scramble(Random& random) const {
  for (const auto& [field, index] : values_) {
    if (field.name() != kSamplesPort) field.write(random.bits(), index);
  }
}

void check_ports(const Unit& unit, const Block& block) {
  std::vector<Port> ports{{"clk_i", 1}, {"rst_ni", 1}};
  for (const Link* link : {&block.input, &block.output}) {
    ports.insert(ports.end(), {{link->valid(), 1}, {link->ready(), 1}});
    ports.insert(ports.end(), link->ports.begin(), link->ports.end());
  }
  std::string faults;
  for (const Port& port : ports) {
    try {
      unit.pin(port.name, port.width * port.count);
    } catch (const InputError& error) {
      faults += error.what() + std::string("; ");
    }
  }
  for (const Pin& pin : unit.pins()) {
    if (pin.input && std::ranges::count(ports, pin.name, &Port::name) == 0) {
      faults += "nothing drives the unit's input " + std::string(pin.name) + "; ";
    }
  }
  if (faults.empty()) return;
  throw InputError(faults + "docs/own-unit.md shows how a wrapper adapts ports");
}

}  // namespace rastersim::verify
