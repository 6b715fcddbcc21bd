#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "model/pipeline/stage.h"
#include "model/pipeline/stats/statistics.h"

namespace rastersim {

// Owns a row of stages and the links into them.
class StageChain {
 public:
  explicit StageChain(int engine) : engine_(engine) {}

  template <class Item, class Module>
  Module& append(Sender<Item>& from, StageId id, std::unique_ptr<Module> stage) {
    Module& added = *stage;
    from.bind(added.in);
    watchers_.emplace_back(
        [&from, id, engine = engine_](EventLog* log) { from.watch(log, id, engine); });
    stages_[id] = std::move(stage);
    return added;
  }

  void watch(EventLog* log) {
    for (const auto& watcher : watchers_) watcher(log);
  }

  void begin_frame() {
    for (const auto& [id, stage] : stages_) stage->begin_frame();
  }

  StageTable take_counts() {
    StageTable table;
    for (const auto& [id, stage] : stages_) table[id] = stage->take_counts();
    return table;
  }

  // A line for each stage.
  std::string state(Cycle cycle) const {
    std::string text;
    for (const auto& [id, stage] : stages_) {
      text += "\n  " + std::string(stage->name()) + ": " + stage->state(cycle);
    }
    return text;
  }

 private:
  int engine_;
  std::map<StageId, std::unique_ptr<Stage>> stages_;
  std::vector<std::function<void(EventLog*)>> watchers_;
};

}  // namespace rastersim
