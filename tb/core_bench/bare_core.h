#pragma once

#include "tb/core_bench/consumer.h"
#include "tb/core_bench/pieces.h"
#include "tb/cosim/end_pins.h"

namespace rastersim {

// The cycles in which each of kRtlStages was busy, and those in which it was blocked.
using CoreActivity = std::array<std::array<Cycle, 2>, kRtlStages.size()>;

struct CoreGroup {
  GroupValue value;  // Without a triangle.
  std::uint16_t tag;
  Cycle exit;
};

// raster_core on a bare clock: no kernel, no transactor and none of the model's timing. It is
// offered a frame's pieces back to back from cycle 0, each tagged with its number.
class BareCore {
 public:
  // Resets the unit. Throws InputError for a wrong port.
  BareCore(Unit& unit, const Frame& frame, const FrameFormat& format, const Machine& machine,
           Consumer consumer);

  // Clocks until a group leaves, or returns null when all is done. Throws CheckFailure if that
  // takes more than `patience` cycles.
  const CoreGroup* next_group(Cycle patience);

  Cycle cycle() const { return cycle_; }
  const CoreActivity& activity() const { return activity_; }

 private:
  BareCore(Unit& unit, const Frame& frame, const LinkPorts& in, const LinkPorts& out,
           Consumer consumer);
  void offer_next();

  Unit& unit_;
  Pieces pieces_;
  Consumer consumer_;
  Handshake input_;
  Handshake output_;
  LinkPins<ScreenTriangle> triangle_pins_;
  LinkPins<QuadGroup> group_pins_;
  Field busy_;
  Field blocked_;
  const std::uint8_t& idle_;

  Cycle cycle_ = 0;
  CoreGroup group_{};
  CoreActivity activity_{};
};

}  // namespace rastersim
