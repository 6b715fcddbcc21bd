#pragma once

#include "model/pipeline/setup.h"
#include "tb/cosim/link_pins.h"

// The two ends of the coverage path: triangles, which are only ever driven, and groups of quads,
// which are only ever read.
namespace rastersim {

template <>
class LinkPins<ScreenTriangle> {
 public:
  static constexpr const char* kName = "triangle";

  explicit LinkPins(const LinkPorts& p)
      : format_(p.format),
        setup_(p.machine.setup),
        x_(p.signed_field("x", p.slope_bits() - 1)),
        y_(p.signed_field("y", p.slope_bits() - 1)),
        bounds_(p),
        cull_(p.field("cull", 1, 2)),
        steps_(p.field("steps", kSetupStepBits)) {}

  void drive(const ScreenTriangle& triangle) const {
    for (int i = 0; i < 3; ++i) {
      x_.write(format_.snap(triangle.vertices[i].x), i);
      y_.write(format_.snap(triangle.vertices[i].y), i);
    }
    // A scissor may lie wholly outside the frame, where the pins do not reach.
    const Box bounds = triangle.bounds.empty() ? Box{} : triangle.bounds;
    bounds_.visit(Drive{}, bounds);
    const DrawState& state = triangle.tag.draw->state;
    const bool front_is_clockwise = state.front_face == FrontFace::kClockwise;
    cull_.write(state.cull == (front_is_clockwise ? Cull::kFront : Cull::kBack), 0);
    cull_.write(state.cull == (front_is_clockwise ? Cull::kBack : Cull::kFront), 1);
    steps_.write(setup_cycles(setup_, state));
  }

 private:
  FrameFormat format_;
  Machine::Setup setup_;
  Field x_, y_;
  BoxPins bounds_;
  Field cull_, steps_;
};

// What setup puts out: a region, and two values for depth and attribute setup.
class SetupPins {
 public:
  static constexpr const char* kName = "region";

  explicit SetupPins(const LinkPorts& p)
      : region_(p),
        swapped_(p.field("swapped", 1)),
        area_(p.field("area", 2 * p.slope_bits() - 1)) {}

  template <class Io>
  void visit(Io io, Region& region, Triangle& triangle) const {
    region_.visit(io, region, triangle);
    io(swapped_, triangle.swapped);
    io(area_, triangle.area);
  }

 private:
  LinkPins<Region> region_;
  Field swapped_, area_;
};

// A group that holds its stamp.
struct GroupValue : Stamp {
  LaneMask lanes;
};

template <>
class LinkPins<QuadGroup> {
 public:
  static constexpr const char* kName = "group";

  explicit LinkPins(const LinkPorts& p)
      : quads_(p.machine.footprint().pixels() / 4),
        slots_(std::min(p.machine.quad.quads_per_cycle, quads_)),
        samples_(p.format.samples),
        place_(p),
        present_(p.field("quads", quads_)),
        mask_(p.field("mask", 4 * slots_, kMaxSamples)) {}

  // The pins hold a bit for each quad, and pack the masks unless a group can hold a whole stamp.
  template <class Io>
  void visit(Io io, GroupValue& group, Triangle& /*unused*/) const {
    place_.visit(io, group);
    std::uint64_t present = 0;
    for (int quad = 0; quad < quads_; ++quad) present |= (group.lanes >> 4 * quad & 1) << quad;
    io(present_, present);
    group.lanes = 0;
    for (int quad = 0; quad < quads_; ++quad)
      group.lanes |= (present >> quad & 1) * 0xF << 4 * quad;

    for (int i = 0; i < samples_; ++i) {
      LaneMask packed = pack(group.coverage[i], group.lanes);
      io(mask_, packed, i);
      group.coverage[i] = (group.coverage[i] & ~group.lanes) | unpack(packed, group.lanes);
    }
  }

  LaneMask unpack(LaneMask packed, LaneMask lanes) const {
    if (slots_ == quads_) return packed;
    LaneMask mask = 0;
    for (LaneMask heads = quad_heads(lanes); heads != 0; heads &= heads - 1, packed >>= 4) {
      mask |= (packed & 0xF) << std::countr_zero(heads);
    }
    return mask;
  }

 private:
  LaneMask pack(LaneMask mask, LaneMask lanes) const {
    if (slots_ == quads_) return mask & lanes;
    LaneMask packed = 0;
    int shift = 0;
    for (LaneMask heads = quad_heads(lanes); heads != 0; heads &= heads - 1, shift += 4) {
      packed |= (mask >> std::countr_zero(heads) & 0xF) << shift;
    }
    return packed;
  }

  int quads_;
  int slots_;
  int samples_;
  PlacePins place_;
  Field present_, mask_;
};

}  // namespace rastersim
