#include "tb/verify/status_check.h"

namespace rastersim::verify {

StatusCheck::StatusCheck(const Unit& unit) : unit_(&unit) {
  const auto bind = [&](std::optional<Field>& field, const char* name, int bits) {
    if (unit.find(name) != nullptr) field.emplace(unit, name, bits);
  };
  bind(busy_, "busy_o", 1);
  bind(blocked_, "blocked_o", 1);
  bind(level_, "level_o", 0);
  bind(frozen_, "frozen_o", 1);
}

const char* StatusCheck::observe(const Links& links) {
  busy_cycles_ += is_set(busy_) ? 1 : 0;
  if (is_set(busy_) && is_set(blocked_)) return "busy_o and blocked_o are both high";

  std::uint64_t outputs = level_ ? level_->read() : 0;
  for (const bool bit :
       {is_set(busy_), is_set(blocked_), is_set(frozen_), links.transfer, links.output_valid}) {
    outputs = 2 * outputs + (bit ? 1 : 0);
  }
  const bool thawed = frozen_at_ && links.same_inputs && outputs != *frozen_at_;
  frozen_at_ = is_set(frozen_) && !links.transfer ? std::optional(outputs) : std::nullopt;
  return thawed ? "frozen_o was high, and the outputs changed while the inputs did not" : nullptr;
}

}  // namespace rastersim::verify
