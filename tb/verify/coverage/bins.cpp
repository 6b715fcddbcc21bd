#include "tb/verify/coverage/bins.h"

namespace rastersim::verify {

BinGroup::BinGroup(std::string name, std::vector<Axis> axes)
    : name_(std::move(name)), axes_(std::move(axes)) {
  std::size_t size = 1;
  for (const Axis& axis : axes_) size *= axis.size();
  hits_.resize(size);
}

void BinGroup::hit_each(std::initializer_list<bool> conditions) {
  std::size_t bin = 0;
  for (const bool holds : conditions) hits_.at(bin++) += holds ? 1 : 0;
}

void BinGroup::add_to(BinCounts& counts, const std::string& prefix) const {
  for (std::size_t bin = 0; bin < hits_.size(); ++bin) {
    std::string name = prefix + name_;
    std::size_t stride = hits_.size();
    for (const Axis& axis : axes_) {
      stride /= axis.size();
      name += "." + axis[bin / stride % axis.size()];
    }
    counts[name] += hits_[bin];
  }
}

Axis numbered(const std::string& prefix, int count, int first) {
  Axis axis;
  for (int i = 0; i < count; ++i) axis.push_back(prefix + std::to_string(first + i));
  return axis;
}

}  // namespace rastersim::verify
