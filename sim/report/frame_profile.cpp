#include "sim/report/frame_profile.h"

namespace rastersim {
namespace {

int cell_shift(const FrameFormat& format, const Machine& machine) {
  const Pixel least =
      std::max(divide_up(std::max(format.width, format.height), FrameProfile::kMaxCellsPerSide),
               machine.leaf_tile());
  return std::bit_width(static_cast<unsigned>(least - 1));
}

}  // namespace

FrameProfile::FrameProfile(const FrameFormat& format, const Machine& machine)
    : samples_(format.samples),
      hiz_(machine.hiz.enabled),
      cell_shift_(cell_shift(format, machine)),
      columns_(divide_up(format.width, cell_size())),
      rows_(divide_up(format.height, cell_size())),
      cells_(static_cast<std::size_t>(columns_) * rows_),
      queues_(machine) {}

// Faulty RTL can put an item anywhere, and its run still gets a report.
inline FrameProfile::Cell& FrameProfile::cell_at(Pixel x, Pixel y) {
  return cells_[std::clamp(y >> cell_shift_, 0, rows_ - 1) * columns_ +
                std::clamp(x >> cell_shift_, 0, columns_ - 1)];
}

inline void FrameProfile::add_to_cell(const Handoff& handoff) {
  const auto cell = [&]() -> Cell& { return cell_at(handoff.box.x0, handoff.box.y0); };
  if (handoff.receiver == StageId::kHiZ) {
    ++cell().hiz_kills;
  } else if (handoff.receiver == StageId::kEdge) {
    cell().hiz_kills -= int{hiz_};
    cell().edge_cycles += handoff.cycles.accepted + 1 - handoff.cycles.offered;
  } else if (handoff.receiver == StageId::kShader) {
    const int lanes = 4 * std::popcount(quad_heads(handoff.lanes));
    cell().lanes_shaded += lanes;
    cell().helpers += lanes - std::popcount(handoff.lanes);
  }
}

void FrameProfile::on_handoffs(std::span<const Handoff> handoffs) {
  for (const Handoff& handoff : handoffs) {
    const Cycle accepted = handoff.cycles.accepted;
    const int items = handoff.receiver == StageId::kExit ? std::popcount(handoff.lanes) / 4 : 1;
    timeline_.add_items(handoff.receiver, handoff.engine, accepted, items);
    queues_.steps_of(handoff, [this](const QueueStep& step) { timeline_.add_step(step); });
    add_to_cell(handoff);

    if (handoff.draw >= std::ssize(draw_cycles_)) draw_cycles_.resize(handoff.draw + 1);
    const Cycle reached = std::max(reached_, accepted + 1);
    draw_cycles_[handoff.draw] += reached - reached_;
    reached_ = reached;
  }
}

void FrameProfile::on_depth_results(std::span<const DepthResult> results) {
  for (const DepthResult& result : results) {
    Queues::steps_of(result, [this](const QueueStep& step) { timeline_.add_step(step); });
    Cell& cell = cell_at(result.x, result.y);
    for (int sample = 0; sample < samples_; ++sample) {
      cell.samples_passed += std::popcount(result.passed[sample]);
    }
  }
}

}  // namespace rastersim
