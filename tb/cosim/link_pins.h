#pragma once

#include <bit>

#include "model/pipeline/items.h"
#include "tb/unit/blocks.h"
#include "tb/unit/field.h"

// How each link's items lie on a unit's pins. `visit` calls io(field, value, index) for every
// value of an item, and so serves to drive inputs, to sample outputs and to compare them.
namespace rastersim {

struct Drive {
  template <class Value>
  [[gnu::always_inline]] void operator()(const Field& field, const Value& value, int i = 0) const {
    field.write(static_cast<std::uint64_t>(value), i);
  }
};

struct Sample {
  template <class Value>
  [[gnu::always_inline]] void operator()(const Field& field, Value& value, int i = 0) const {
    value = static_cast<Value>(field.read(i));
  }
};

enum class Side : std::uint8_t { kIn, kOut };

// The ports LINK_NAME_i, or LINK_NAME_o, of a unit. Each throws InputError for a wrong port.
struct LinkPorts {
  const Unit& unit;
  std::string link;
  Side side;
  const FrameFormat& format;
  const Machine& machine;

  std::string name(const char* part) const {
    return link + "_" + part + (side == Side::kIn ? "_i" : "_o");
  }
  Field field(const char* part, int width, int count = 1) const {
    return {unit, name(part), width, count};
  }
  Field signed_field(const char* part, int width, int count = 3) const {
    return {unit, name(part), width, count, Field::Sign::kSigned};
  }
  Field pixel(const char* part) const { return field(part, kPixelBits); }
  Field origin() const { return signed_field("origin", 2 * slope_bits()); }
  int slope_bits() const { return format.guard_band_bits + format.subpixel_bits + 1; }
};

// Sets the sample count of a unit that has such an input.
inline void drive_samples(const Unit& unit, const FrameFormat& format) {
  Field(unit, "samples_log2_i", 3).write(std::countr_zero(static_cast<unsigned>(format.samples)));
}

struct Handshake {
  explicit Handshake(const LinkPorts& ports)
      : valid(ports.unit.wire(ports.name("valid"))),
        ready(ports.unit.wire(ports.link + (ports.side == Side::kIn ? "_ready_o" : "_ready_i"))),
        tag(ports.field("tag", kTagBits)) {}

  std::uint8_t& valid;
  std::uint8_t& ready;
  Field tag;
};

class BoxPins {
 public:
  explicit BoxPins(const LinkPorts& p)
      : x0_(p.pixel("x0")), y0_(p.pixel("y0")), x1_(p.pixel("x1")), y1_(p.pixel("y1")) {}

  template <class Io>
  [[gnu::always_inline]] void visit(Io io, auto& box) const {
    io(x0_, box.x0);
    io(y0_, box.y0);
    io(x1_, box.x1);
    io(y1_, box.y1);
  }

 private:
  Field x0_, y0_, x1_, y1_;
};

template <class Item>
class LinkPins;

template <>
class LinkPins<Region> {
 public:
  static constexpr const char* kName = "region";

  explicit LinkPins(const LinkPorts& p)
      : box_(p),
        a_(p.signed_field("a", p.slope_bits())),
        b_(p.signed_field("b", p.slope_bits())),
        bias_(p.signed_field("bias", 1)),
        origin_(p.origin()) {}

  template <class Io>
  [[gnu::always_inline]] void visit(Io io, auto& item, auto& triangle) const {
    box_.visit(io, item.box);
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
      io(a_, triangle.edges[i].a, i);
      io(b_, triangle.edges[i].b, i);
      io(bias_, triangle.edges[i].bias, i);
      io(origin_, item.origin[i], i);
    }
  }

 private:
  BoxPins box_;
  Field a_, b_, bias_, origin_;
};

template <>
class LinkPins<Tile> {
 public:
  static constexpr const char* kName = "tile";

  explicit LinkPins(const LinkPorts& p) : region_(p), inside_(p.field("inside", 1)) {}

  template <class Io>
  [[gnu::always_inline]] void visit(Io io, auto& tile, auto& triangle) const {
    region_.visit(io, tile, triangle);
    io(inside_, tile.inside);
  }

 private:
  LinkPins<Region> region_;
  Field inside_;
};

// Where a stamp lies, and the edge values there.
class PlacePins {
 public:
  explicit PlacePins(const LinkPorts& p)
      : x_(p.pixel("x")), y_(p.pixel("y")), origin_(p.origin()) {}

  template <class Io>
  [[gnu::always_inline]] void visit(Io io, auto& stamp) const {
    io(x_, stamp.x);
    io(y_, stamp.y);
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) io(origin_, stamp.origin[i], i);
  }

 private:
  Field x_, y_, origin_;
};

template <>
class LinkPins<Stamp> {
 public:
  static constexpr const char* kName = "stamp";

  explicit LinkPins(const LinkPorts& p)
      : place_(p),
        mask_(p.field("mask", p.machine.footprint().pixels(), kMaxSamples)),
        samples_(p.format.samples) {
    for (int i = samples_; p.side == Side::kIn && i < kMaxSamples; ++i) mask_.write(0, i);
  }

  // Visits the masks of the frame's samples only.
  template <class Io>
  [[gnu::always_inline]] void visit(Io io, auto& stamp, auto& /*triangle*/) const {
    place_.visit(io, stamp);
    for (int i = 0; i < samples_; ++i) io(mask_, stamp.coverage[i], i);
  }

 private:
  PlacePins place_;
  Field mask_;
  int samples_;
};

}  // namespace rastersim
