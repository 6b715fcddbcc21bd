#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/core/units.h"

namespace rastersim::verify {

// The names of one thing's values.
using Axis = std::vector<std::string>;

// Hits by bin: GROUP.VALUE, or GROUP.VALUE.VALUE for a cross. A bin that was never hit holds 0.
using BinCounts = std::map<std::string, Count>;

// A bin for each combination of its axes' values.
class BinGroup {
 public:
  BinGroup(std::string name, std::vector<Axis> axes);

  // Takes an index into each axis.
  template <class... Indices>
  void hit(Indices... indices) {
    std::size_t bin = 0;
    auto axis = axes_.begin();
    ((bin = bin * axis++->size() + static_cast<std::size_t>(indices)), ...);
    ++hits_.at(bin);
  }

  // For a group of one axis, whose values are independent conditions.
  void hit_each(std::initializer_list<bool> conditions);

  void add_to(BinCounts& counts, const std::string& prefix) const;

 private:
  std::string name_;
  std::vector<Axis> axes_;
  std::vector<Count> hits_;
};

// "0" to "count - 1", each after the prefix.
Axis numbered(const std::string& prefix, int count, int first = 0);

}  // namespace rastersim::verify
