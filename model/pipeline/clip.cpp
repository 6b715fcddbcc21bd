#include "model/pipeline/clip.h"

namespace rastersim {

Clip::Clip(const sc_core::sc_module_name& name, const StageContext& context)
    : QueuedStage(name,
                  Buffer::of_stage(context.machine.clip.size, context.machine.front_end_width())),
      triangle_cost_(SharedSlot::kCycle / context.machine.clip.triangles_per_cycle),
      cut_cycles_(context.machine.clip.cut_cycles) {}

void Clip::b_transport(Transfer<InputTriangle>& transfer, sc_core::sc_time& /*unused*/) {
  const InputTriangle& input = *transfer.item;
  DrawContext& draw = *input.draw;
  Funnel& counts = draw.front_end;
  ++counts.triangles_submitted;
  slot_.wake(transfer.cycle);

  const Clipper::Verdict verdict = draw.clipper.classify(input.positions);
  if (verdict == Clipper::Verdict::kWhole) {
    ++counts.pieces;
    const Cycle issued = slot_.issue(triangle_cost_, queue_.room());
    const auto project = [&](int i) { return draw.clipper.project(input.positions[i]); };
    send({{&draw, input.id, 0, issued}, {project(0), project(1), project(2)}, draw.bounds}, issued);
    transfer.cycle = issued;
  } else if (verdict == Clipper::Verdict::kNeedsCut) {
    transfer.cycle = cut(input);
  } else {
    ++(verdict == Clipper::Verdict::kOutside ? counts.triangles_outside
                                             : counts.triangles_not_finite);
    transfer.cycle = slot_.step(triangle_cost_);
  }
}

Cycle Clip::cut(const InputTriangle& input) {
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

}  // namespace rastersim
