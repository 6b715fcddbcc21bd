#pragma once

#include "model/pipeline/link/buffer.h"
#include "model/pipeline/link/issue_slot.h"
#include "model/pipeline/stage.h"

namespace rastersim {

// The shape of most stages: an issue slot that works on the item on offer and accepts it with its
// last step, then a buffer. It sends each result on at once, so it never holds one.
template <class In, class Out, class Slot = IssueSlot, class Base = Filter<In, Out>>
class QueuedStage : public Base {
 public:
  StageCounts take_counts() override {
    StageCounts counts = slot_.take_counts();
    queue_.take_counts(counts);
    return counts;
  }
  std::string state(Cycle cycle) const override { return queue_.state(cycle); }

 protected:
  QueuedStage(const sc_core::sc_module_name& name, Buffer queue)
      : Base(name), queue_(std::move(queue)) {}

  // Puts an item through the buffer, which it enters in cycle `entry`.
  [[gnu::always_inline]] void send(const Out& item, Cycle entry) {
    queue_.pass(entry, this->out.offer(item, entry, queue_.due(entry)));
  }

  void advance(Cycle cycle) override { this->out.advance(cycle); }
  Cycle drain(Cycle cycle) override {
    return this->out.drain(std::max({cycle, slot_.next(), queue_.empty_at()}));
  }

  Slot slot_;
  Buffer queue_;
};

}  // namespace rastersim
