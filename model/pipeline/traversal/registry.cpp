#include "model/pipeline/traversal/registry.h"

#include <algorithm>

#include "model/core/errors.h"
#include "model/core/setting_table.h"
#include "model/pipeline/traversal/built_in.h"

namespace rastersim {
namespace {

std::vector<TraversalPolicy> built_in_policies() {
  return {
      {"hierarchical", make_hierarchical}, {"bbox", make_bbox_scan}, {"scanline", make_scanline}};
}

std::vector<TraversalPolicy>& policies() {
  static std::vector<TraversalPolicy> all = built_in_policies();
  return all;
}

}  // namespace

const std::vector<TraversalPolicy>& traversal_policies() { return policies(); }

bool is_built_in_traversal(const std::string& name) {
  return std::ranges::count(built_in_policies(), name, &TraversalPolicy::name) > 0;
}

void add_traversal_policy(TraversalPolicy policy) { policies().push_back(std::move(policy)); }

void declare_machine(SettingTable& table, Machine& machine) {
  std::vector<std::string> names;
  for (const TraversalPolicy& policy : policies()) names.push_back(policy.name);
  machine.declare(table, names);
  for (const TraversalPolicy& policy : policies()) {
    for (const TraversalPolicy::IntegerSetting& setting : policy.settings) {
      int& field =
          machine.walker.policy_settings.try_emplace(setting.key, setting.initial).first->second;
      table.integer(setting.key, field, setting.min, setting.max, setting.help);
    }
  }
}

std::unique_ptr<Traversal> make_traversal(const FrameFormat& format, const Machine& machine) {
  const auto policy =
      std::ranges::find(policies(), machine.walker.traversal, &TraversalPolicy::name);
  if (policy == policies().end()) {
    throw InputError("no walker.traversal is called '" + machine.walker.traversal + "'");
  }
  Machine complete = machine;
  for (const TraversalPolicy::IntegerSetting& setting : policy->settings) {
    complete.walker.policy_settings.try_emplace(setting.key, setting.initial);
  }
  return policy->make(format, complete);
}

}  // namespace rastersim
