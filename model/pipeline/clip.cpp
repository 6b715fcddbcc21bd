#include "model/pipeline/clip.h"

#include "model/pipeline/setup.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/clip.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

class Clip final : public QueuedStage<InputTriangle, ScreenTriangle, SharedSlot> {
 public:
  Clip(const sc_core::sc_module_name& name, const Machine& machine)
      : QueuedStage(name, Buffer::of_stage(machine.clip.size, machine.front_end_width())),
        triangle_cost_(SharedSlot::kCycle / machine.clip.triangles_per_cycle),
        cut_cycles_(machine.clip.cut_cycles) {}

  void begin_frame() override { setup_ = out.unwatched_receiver<Setup>(); }

 private:
  void b_transport(Transfer<InputTriangle>& transfer, sc_core::sc_time& /*unused*/) override {
    const InputTriangle& input = *transfer.item;
    Funnel& counts = input.draw->front_end;
    ++counts.triangles_submitted;
    slot_.wake(transfer.cycle);

    const Clipper::Verdict verdict = input.draw->clipper.classify(input.positions);
    if (verdict == Clipper::Verdict::kWhole) {
      transfer.cycle = pass_whole(input);
    } else if (verdict == Clipper::Verdict::kNeedsCut) {
      transfer.cycle = cut(input);
    } else {
      ++(verdict == Clipper::Verdict::kOutside ? counts.triangles_outside
                                               : counts.triangles_not_finite);
      transfer.cycle = slot_.step(triangle_cost_);
    }
  }

  HWY_INLINE Cycle pass_whole(const InputTriangle& input) {
    DrawContext& draw = *input.draw;
    ++draw.front_end.pieces;
    const Cycle issued = slot_.issue(triangle_cost_, queue_.room());
    const ScreenTriangle whole{
        {&draw, input.id, 0, issued},
        {draw.clipper.project(input.positions[0]), draw.clipper.project(input.positions[1]),
         draw.clipper.project(input.positions[2])},
        draw.bounds};
    const Cycle due = queue_.due(issued);
    queue_.pass(issued, HWY_LIKELY(setup_ != nullptr) ? setup_->accept(whole, due)
                                                      : out.offer(whole, issued, due));
    return issued;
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
};

Filter<InputTriangle, ScreenTriangle>* new_clip(const char* name, const Machine& machine) {
  return new Clip(name, machine);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(new_clip);

std::unique_ptr<Filter<InputTriangle, ScreenTriangle>> make_clip(const char* name,
                                                                 const StageContext& context) {
  return std::unique_ptr<Filter<InputTriangle, ScreenTriangle>>(
      HWY_DYNAMIC_DISPATCH(new_clip)(name, context.machine));
}

}  // namespace rastersim
#endif
