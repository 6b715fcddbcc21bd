#pragma once

#include "tb/cosim/pin_mismatch.h"
#include "tb/cosim/ring.h"
#include "tb/cosim/stages.h"

namespace rastersim {

// Works out what a unit owes for each input, with an instance of the model's stage, and holds each
// of the unit's outputs against that. The instance also keeps the Funnel counts. It runs on a time
// of its own, into a receiver that never stalls, and has no say in the unit's timing.
template <class Description>
class Scoreboard final : public sc_core::sc_module, public Receiver<typename Description::Out> {
 public:
  using In = typename Description::In;
  using Out = typename Description::Out;

  // `catch_up` clocks the unit when the model is far ahead. It must leave an output owed.
  Scoreboard(const sc_core::sc_module_name& name, const StageContext& context,
             const LinkPorts& ports, std::function<void()> catch_up)
      : sc_core::sc_module(name),
        pins_(ports),
        tag_(Handshake(ports).tag),
        model_(Description::kMakeModel("model", context)),
        catch_up_(std::move(catch_up)) {
    feed_.bind(model_->in);
    model_->out.bind(this->in);
  }

  // The tag of the next input.
  std::uint16_t next_tag() const { return next_tag_; }

  void expect(const In& item) {
    has_triangle_ = false;
    model_cycle_ = feed_.offer(item, model_cycle_, model_cycle_) + 1;
    note(model_cycle_);
    ++next_tag_;
  }

  std::size_t owed() const { return expected_.size(); }

  // The most cycles that the model has gone without taking or giving an item.
  Cycle longest_silence() const { return longest_silence_; }

  // The item on the unit's pins, which lasts until the next call. Throws CheckFailure with what is
  // wrong, and where in the frame.
  decltype(auto) take() {
    if (expected_.empty()) [[unlikely]]
      throw CheckFailure("the unit offers an item that no input asked for");
    Expected& next = expected_.front();
    Triangle& triangle = triangles_.front();
    next.value.triangle = &triangle;
    try {
      pins_.visit(Take{}, next.value, triangle);
      Take{}(tag_, next.tag);
    } catch (const PinMismatch& mismatch) {
      throw CheckFailure(place(&mismatch) + ": " + mismatch.text());
    }
    return item_of(next.value);
  }

  // The item that take() gave has been accepted.
  void retire() {
    const bool ends_input = expected_.front().ends_input;
    expected_.pop();
    if (ends_input) triangles_.pop();
  }

  // Where in the frame the oldest output that is owed lies.
  std::string place(const PinMismatch* mismatch = nullptr) const {
    const Value& value = expected_.front().value;
    const TriangleTag& tag = triangles_.front().tag;
    if constexpr (std::derived_from<Value, Stamp>) {
      if (mismatch == nullptr || !mismatch->in_mask()) return place_text(tag, value.x, value.y);
      LaneMask wrong = mismatch->actual ^ mismatch->expected;
      if constexpr (std::same_as<Value, GroupValue>) wrong = pins_.unpack(wrong, value.lanes);
      return place_text(tag, value.x, value.y, std::countr_zero(wrong) % kMaxLanes);
    } else {
      return place_text(tag, value.box.x0, value.box.y0);
    }
  }

  // Of the items that the model's stage counts, which does not depend on timing.
  Count take_item_count() { return model_->take_counts().items; }

 private:
  using Value = std::remove_cvref_t<decltype(value_of(std::declval<Out>()))>;

  // Outputs that it works out ahead of the unit, before it calls `catch_up`.
  static constexpr std::size_t kLead = 64;

  struct Expected {
    Value value;
    std::uint16_t tag;
    bool ends_input;  // No later one has the same entry of `triangles_`.
  };

  void b_transport(Transfer<Out>& transfer, sc_core::sc_time& /*unused*/) override {
    note(transfer.cycle);
    if (has_triangle_) last_->ends_input = false;
    last_ = &expected_.push();
    last_->value = value_of(*transfer.item);
    last_->tag = next_tag_;
    last_->ends_input = true;
    if (!std::exchange(has_triangle_, true)) triangles_.push() = *last_->value.triangle;
    if (expected_.size() > kLead) [[unlikely]]
      catch_up_();
  }
  void advance(Cycle /*unused*/) override {}
  Cycle drain(Cycle cycle) override { return cycle; }

  void note(Cycle cycle) {
    longest_silence_ = std::max(longest_silence_, cycle - last_event_);
    last_event_ = std::max(last_event_, cycle);
  }

  typename Description::OutPins pins_;
  Field tag_;
  Sender<In> feed_{"feed"};
  std::unique_ptr<Filter<In, Out>> model_;
  std::function<void()> catch_up_;

  Ring<Expected> expected_;
  Ring<Triangle> triangles_;
  Expected* last_ = nullptr;
  bool has_triangle_ = false;  // The input under way has an entry in `triangles_`.
  std::uint16_t next_tag_ = 0;

  Cycle model_cycle_ = 0;
  Cycle last_event_ = 0;
  Cycle longest_silence_ = 0;
};

}  // namespace rastersim
