#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/core/machine.h"

namespace rastersim {

class Traversal;

// A value of walker.traversal.
struct TraversalPolicy {
  // Its value is in Machine::Walker::policy_settings, under `key`.
  struct IntegerSetting {
    std::string key;
    int initial;
    int min;
    int max;
    std::string help;
  };
  struct Statistic {
    std::string path;
    std::string help;
  };

  std::string name;
  std::function<std::unique_ptr<Traversal>(const FrameFormat&, const Machine&)> make;
  std::vector<IntegerSetting> settings = {};
  std::vector<Statistic> statistics = {};
};

// The built-in policies, then those that were added.
const std::vector<TraversalPolicy>& traversal_policies();

bool is_built_in_traversal(const std::string& name);

// Call it before any settings are declared.
void add_traversal_policy(TraversalPolicy policy);

// Declares all of a machine's settings, those of added policies included.
void declare_machine(SettingTable& table, Machine& machine);

// Throws InputError if no policy has the name that the machine gives.
std::unique_ptr<Traversal> make_traversal(const FrameFormat& format, const Machine& machine);

}  // namespace rastersim
