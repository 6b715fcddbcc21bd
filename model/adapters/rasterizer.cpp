#include "model/adapters/rasterizer.h"

namespace rastersim {

Rasterizer::Rasterizer(const sc_core::sc_module_name& name, const FrameFormat& format,
                       const Machine& machine, const StageOverrides& overrides, int depth)
    : sc_core::sc_module(name),
      pipeline_("pipeline", format, machine, source_, overrides),
      clock_(machine),
      fifo_(depth),
      offer_gap_(machine.offer_gap()) {
  SC_THREAD(serve);
  set_stack_size(8 << 20);
}

void Rasterizer::serve() {
  for (;;) {
    cycle_ = std::max(cycle_, fifo_.wait_for_item());
    clock_.wait_until(cycle_);
    next_id_ = 0;
    pipeline_.begin_frame(cycle_, observers);
    while (draw_pass() != Ends::kFrame) cycle_ = std::max(cycle_, fifo_.wait_for_item());
    const Statistics statistics = pipeline_.end_frame(cycle_);
    clock_.wait_until(cycle_);
    if (on_frame) on_frame(statistics);
  }
}

Ends Rasterizer::draw_pass() {
  pipeline_.begin_pass(fifo_.front().triangle.clear_depth, cycle_);
  DrawContext* draw = nullptr;
  Space space = Space::kClip;
  Ends ends = Ends::kDraw;
  while (ends < Ends::kPass) {
    advance_while_empty();
    const auto& [triangle, was_refused] = fifo_.front();
    if (ends == Ends::kDraw || triangle.space != space || triangle.state != draw->state) {
      space = triangle.space;
      draw = &pipeline_.add_draw(triangle.state, space);
    }
    ends = triangle.ends;
    if (was_refused && fifo_.due() > cycle_) ++late_triangles_;
    cycle_ = std::max(cycle_, fifo_.due());
    const Cycle accepted = source_.offer({draw, next_id_++, triangle.positions}, cycle_, cycle_);
    fifo_.pop(accepted);
    cycle_ = accepted + offer_gap_;
  }
  cycle_ = pipeline_.end_pass(cycle_);
  return ends;
}

// What the stages hold must come out on time, however long the source pauses.
void Rasterizer::advance_while_empty() {
  while (fifo_.empty()) {
    const Cycle earliest_offer = std::max(cycle_, clock_.now() + 1);
    source_.advance(earliest_offer);
    if (fifo_.empty()) wait(clock_.time_until(earliest_offer), fifo_.pushed());
  }
}

}  // namespace rastersim
