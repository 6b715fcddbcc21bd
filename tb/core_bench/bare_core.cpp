#include "tb/core_bench/bare_core.h"

#include "model/core/errors.h"

namespace rastersim {

BareCore::BareCore(Unit& unit, const Frame& frame, const FrameFormat& format,
                   const Machine& machine, Consumer consumer)
    : BareCore(unit, frame, {unit, "triangle", Side::kIn, format, machine},
               {unit, "group", Side::kOut, format, machine}, consumer) {}

BareCore::BareCore(Unit& unit, const Frame& frame, const LinkPorts& in, const LinkPorts& out,
                   Consumer consumer)
    : unit_(unit),
      pieces_(frame, in.format),
      consumer_(consumer),
      input_(in),
      output_(out),
      triangle_pins_(in),
      group_pins_(out),
      busy_(unit, "busy_o", 1, kRtlStages.size()),
      blocked_(unit, "blocked_o", 1, kRtlStages.size()),
      idle_(unit.wire("idle_o")) {
  drive_samples(unit, in.format);
  input_.valid = 0;
  unit.reset();
  offer_next();
}

void BareCore::offer_next() {
  input_.tag.write(pieces_.count());
  const ScreenTriangle* const piece = pieces_.next();
  input_.valid = piece != nullptr;
  if (piece != nullptr) triangle_pins_.drive(*piece);
}

const CoreGroup* BareCore::next_group(Cycle patience) {
  const Cycle start = cycle_;
  while (input_.valid != 0 || idle_ == 0) {
    if (cycle_ - start > patience) {
      throw CheckFailure("raster_core has given nothing since cycle " + std::to_string(start));
    }
    output_.ready = consumer_.ready(cycle_);
    unit_.settle();
    const bool takes = input_.valid != 0 && input_.ready != 0;
    const bool gives = output_.valid != 0 && output_.ready != 0;
    if (gives) {
      group_ = {{}, static_cast<std::uint16_t>(output_.tag.read()), cycle_};
      Triangle unused;
      group_pins_.visit(Sample{}, group_.value, unused);
    }
    for (int stage = 0; stage < std::ssize(activity_); ++stage) {
      activity_[stage][0] += busy_.read(stage);
      activity_[stage][1] += blocked_.read(stage);
    }
    unit_.tick();
    ++cycle_;
    if (takes) offer_next();
    if (gives) return &group_;
  }
  return nullptr;
}

}  // namespace rastersim
