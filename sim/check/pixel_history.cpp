#include "sim/check/pixel_history.h"

namespace rastersim {

Cycle PixelHistory::done_with(const Handoff& in) const {
  const Handoff* next = nullptr;
  for (const Handoff& out : of(in.triangle).handoffs) {
    if (out.receiver <= in.receiver) continue;
    if (out.receiver == StageId::kExit && in.receiver != StageId::kShader) continue;  // A helper.
    if (in.receiver != StageId::kClip && out.piece != in.piece) continue;
    if (next == nullptr || out.receiver < next->receiver) next = &out;
  }
  return next != nullptr ? next->cycles.issued : in.cycles.accepted;
}

void PixelHistory::on_handoffs(std::span<const Handoff> handoffs) {
  for (const Handoff& handoff : handoffs) {
    if (handoff.receiver != StageId::kClip && !handoff.box.contains(x_, y_)) continue;
    if (handoff.receiver > StageId::kQuad && !has_lane(handoff)) continue;
    const auto followed = events_.find(handoff.triangle);
    if (followed != events_.end()) followed->second.handoffs.push_back(handoff);
  }
}

void PixelHistory::on_depth_results(std::span<const DepthResult> results) {
  for (const DepthResult& result : results) {
    const Pixel dx = x_ - result.x;
    const Pixel dy = y_ - result.y;
    if (!Box{0, 0, 8, 8}.contains(dx, dy)) continue;
    const Triangle& triangle = *result.triangle;
    const auto followed = events_.find(triangle.tag.id);
    if (followed == events_.end()) continue;
    const int lane = lane_of(dx, dy);
    for (int sample = 0; sample < format_.samples; ++sample) {
      if ((result.decided[sample] >> lane & 1) == 0) continue;
      const SamplePosition at = format_.sample_position(sample);
      const EdgeValues edges = triangle.step(result.origin, dx * format_.pixel_size() + at.x,
                                             dy * format_.pixel_size() + at.y);
      bool inside = true;
      for (int i = 0; i < 3; ++i) inside = inside && edges[i] + triangle.edges[i].bias >= 0;
      followed->second.decisions.push_back(
          {triangle.tag.piece, sample, edges, inside, result.depth(sample, lane),
           (result.passed[sample] >> lane & 1) != 0, result.late, result.engine, result.cycle});
    }
  }
}

}  // namespace rastersim
