#include "model/pipeline/clip.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/clip.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/clip-inl.h"
#include "model/pipeline/setup-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class ClipUnit final : public QueuedStage<InputTriangle, ScreenTriangle, SharedSlot, Clip> {
 public:
  ClipUnit(const sc_core::sc_module_name& name, const Machine& machine)
      : QueuedStage(name, Buffer::of_stage(machine.clip.size, machine.front_end_width())),
        triangle_cost_(SharedSlot::kCycle / machine.clip.triangles_per_cycle),
        cut_cycles_(machine.clip.cut_cycles) {}

  void begin_frame() override { setup_ = out.unwatched_receiver<Setup>(); }

  HWY_FLATTEN Taken accept(const InputBlock& block, int first, Cycle offered,
                           Cycle until) override {
    if (first == 0) work_out<ManyTriangles>(block);
    return take_steps(block, first, offered, until);
  }

 private:
  // The others are dropped.
  struct Verdicts {
    TriangleMask whole;
    TriangleMask cut;
  };

  HWY_FLATTEN void b_transport(Transfer<InputTriangle>& transfer,
                               sc_core::sc_time& /*unused*/) override {
    const InputTriangle& input = *transfer.item;
    InputBlock block;
    block.draw = input.draw;
    block.first_id = input.id;
    block.count = 1;
    block.set(0, input.positions);
    work_out<OneTriangle>(block);
    transfer.cycle = take_steps(block, 0, transfer.cycle, 0).accepted;
  }

  template <class Tag>
  HWY_INLINE void work_out(const InputBlock& input) {
    DrawContext& draw = *input.draw;
    verdicts_ = classify<Tag>(input);
    if (setup_ == nullptr) return;
    setup_->work_out<Tag>(clipped_.window, verdicts_.whole, draw, draw.bounds, set_up_);
  }

  HWY_INLINE Taken take_steps(const InputBlock& input, int index, Cycle offered, Cycle until) {
    const Verdicts verdicts = verdicts_;
    slot_.wake(offered);
    Cycle accepted = 0;
    do {
      const TriangleId id = input.first_id + index;
      if ((verdicts.whole >> index & 1) != 0) {
        accepted = slot_.issue(triangle_cost_, queue_.room());
        pass_whole(index, {input.draw, id, 0, accepted});
      } else if (HWY_UNLIKELY((verdicts.cut >> index & 1) != 0)) {
        accepted = cut({input.draw, id, input.get(index)});
      } else {
        accepted = slot_.step(triangle_cost_);
      }
    } while (++index < input.count && accepted < until);
    if (setup_ != nullptr) setup_->send_held();
    return {index, accepted};
  }

  template <class Tag>
  HWY_INLINE Verdicts classify(const InputBlock& input) {
    Funnel& counts = input.draw->front_end;
    clipped_.work_out<Tag>(input);
    Verdicts verdicts{clipped_.in_view, 0};
    TriangleMask outside = clipped_.outside & first_lanes(input.count);
    for (TriangleMask rest = first_lanes(input.count) & ~verdicts.whole & ~outside; rest != 0;
         rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      const TriangleMask bit = TriangleMask{1} << index;
      switch (input.draw->clipper.classify(input.get(index))) {
        case Clipper::Verdict::kWhole:
          verdicts.whole |= bit;
          break;
        case Clipper::Verdict::kNeedsCut:
          verdicts.cut |= bit;
          break;
        case Clipper::Verdict::kOutside:
          outside |= bit;
          break;
        case Clipper::Verdict::kNotFinite:
          ++counts.triangles_not_finite;
      }
    }
    counts.triangles_submitted += input.count;
    counts.triangles_outside += count_lanes(outside);
    counts.pieces += count_lanes(verdicts.whole);
    return verdicts;
  }

  HWY_INLINE void pass_whole(int index, const TriangleTag& tag) {
    if (HWY_UNLIKELY(setup_ == nullptr))
      return send({tag, clipped_.window.get(index), tag.draw->bounds}, tag.entered);
    queue_.pass(tag.entered, setup_->accept(set_up_, index, tag, queue_.due(tag.entered)));
  }

  HWY_NOINLINE Cycle cut(const InputTriangle& input) {
    DrawContext& draw = *input.draw;
    Funnel& counts = draw.front_end;
    draw.clipper.clip(input.positions, polygon_);
    TriangleTag tag{&draw, input.id, 0, slot_.cycle()};
    if (cut_cycles_ > 0) slot_.step(cut_cycles_ * SharedSlot::kCycle);
    if (polygon_.piece_count() == 0) {
      ++counts.triangles_outside;
      return slot_.step(triangle_cost_);
    }
    ++counts.triangles_cut;
    counts.pieces += polygon_.piece_count();
    Cycle issued = 0;
    for (; tag.piece < polygon_.piece_count(); ++tag.piece) {
      issued = slot_.issue(triangle_cost_, queue_.room());
      send({tag, polygon_.piece(tag.piece), draw.bounds}, issued);
    }
    return issued;
  }

  SharedSlot::Share triangle_cost_;
  Cycle cut_cycles_;
  Setup* setup_ = nullptr;
  Polygon polygon_;

  // The block under way.
  Verdicts verdicts_{};
  ClipBlock clipped_{};
  Setup::Block set_up_{};
};

Clip* new_clip(const char* name, const Machine& machine) { return new ClipUnit(name, machine); }

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(new_clip);

std::unique_ptr<Clip> make_clip(const char* name, const StageContext& context) {
  return std::unique_ptr<Clip>(HWY_DYNAMIC_DISPATCH(new_clip)(name, context.machine));
}

}  // namespace rastersim
#endif
