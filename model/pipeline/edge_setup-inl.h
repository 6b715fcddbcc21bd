// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_EDGE_SETUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_EDGE_SETUP_INL_H
#undef RASTERSIM_EDGE_SETUP_INL_H
#else
#define RASTERSIM_EDGE_SETUP_INL_H
#endif

#include "model/pipeline/batch/triangle_lanes-inl.h"
#include "model/pipeline/edge_setup.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// Clockwise triangles, in subpixels. All of these are whole numbers below 2^53, which doubles hold
// exactly.
template <class Tag>
struct EdgeLanes {
  using Reals = hn::Vec<Tag>;

  hn::Mask<Tag> swapped;
  Reals area;
  Reals first_x;  // The first vertex.
  Reals first_y;
  std::array<Reals, 3> a;
  std::array<Reals, 3> b;
};

// EdgeSetup's results for a block.
class EdgeBlock {
 public:
  // Takes the culled ones out of `survivors`, and counts the reasons. Returns whether it leaves any
  // of these lanes, and if so sets `edges`.
  template <class Tag>
  HWY_INLINE bool work_out(TriangleLanes<Tag> lanes, const EdgeSetup& setup,
                           const WindowBlock& window, DrawContext& draw, const Box& bounds,
                           EdgeLanes<Tag>& edges) {
    using Reals = hn::Vec<Tag>;
    const auto snapped = [&](const std::array<Column<double>, 3>& axis) HWY_ATTR {
      const auto one = [&](int i) HWY_ATTR {
        return lanes.round(lanes.load(axis[i]) * lanes.all(setup.pixel));
      };
      return std::array<Reals, 3>{one(0), one(1), one(2)};
    };
    std::array<Reals, 3> x = snapped(window.x);
    std::array<Reals, 3> y = snapped(window.y);
    const Reals zero = lanes.all(0);
    const Reals area = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
    cull(lanes.triangles(area == zero), draw.front_end.culled_zero_area);
    cull(lanes.triangles(area * lanes.all(draw.culled_sign) > zero), draw.front_end.culled_facing);
    if ((survivors & lanes.all_triangles()) == 0) return false;

    // The fill rule never covers a sample on the right or bottom side of the vertices' box.
    const auto first_from = [&](Reals position, Subpixel sample) HWY_ATTR {
      return floor_divide(lanes, position + lanes.all(setup.pixel - 1 - sample), setup.pixel);
    };
    const Reals x0 = hn::Max(first_from(lanes.least(x), setup.last_sample.x), lanes.all(bounds.x0));
    const Reals y0 = hn::Max(first_from(lanes.least(y), setup.last_sample.y), lanes.all(bounds.y0));
    const Reals x1 = hn::Min(first_from(lanes.most(x), setup.first_sample.x), lanes.all(bounds.x1));
    const Reals y1 = hn::Min(first_from(lanes.most(y), setup.first_sample.y), lanes.all(bounds.y1));
    cull(lanes.triangles(hn::Or(x0 >= x1, y0 >= y1)), draw.front_end.culled_no_sample);
    if ((survivors & lanes.all_triangles()) == 0) return false;
    lanes.store(lanes.round_to_words(x0), lanes.round_to_words(y0), box_starts_);
    lanes.store(lanes.round_to_words(x1), lanes.round_to_words(y1), box_ends_);

    edges.swapped = area < zero;
    edges.area = hn::Abs(area);
    edges.first_x = x[0];
    edges.first_y = y[0];
    swapped_ = (swapped_ & ~lanes.all_triangles()) | lanes.triangles(edges.swapped);
    lanes.store(edges.area, areas_);
    x = {x[0], hn::IfThenElse(edges.swapped, x[2], x[1]),
         hn::IfThenElse(edges.swapped, x[1], x[2])};
    y = {y[0], hn::IfThenElse(edges.swapped, y[2], y[1]),
         hn::IfThenElse(edges.swapped, y[1], y[2])};

    const auto stamp_corner = [&](Reals pixel, Pixel size) HWY_ATTR {
      return floor_divide(lanes, pixel, size) * lanes.all(size * setup.pixel);
    };
    const Reals origin_x = stamp_corner(x0, setup.footprint.width);
    const Reals origin_y = stamp_corner(y0, setup.footprint.height);
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
      const int from = (i + 1) % 3;
      const int to = (i + 2) % 3;
      const Reals a = edges.a[i] = y[from] - y[to];
      const Reals b = edges.b[i] = x[to] - x[from];
      const auto top_or_left = hn::Or(a > zero, hn::And(a == zero, b > zero));
      lanes.store(lanes.round_to_words(a), lanes.round_to_words(b), slopes_[i]);
      lanes.store(lanes.round_to_words(hn::IfThenZeroElse(top_or_left, lanes.all(-1))), biases_[i]);
      lanes.store(a * (origin_x - x[from]) + b * (origin_y - y[from]), origins_[i]);
    }
    return true;
  }

  // For a survivor.
  HWY_INLINE void read(int index, Triangle& triangle, Region& region) const {
    static_assert(offsetof(Edge, b) == 4 && offsetof(Box, y0) == 4 && offsetof(Box, y1) == 12);
    for (int i = 0; i < 3; ++i) {
      set_pair(&triangle.edges[i], slopes_[i][index]);
      triangle.edges[i].bias = static_cast<int>(biases_[i][index]);
      region.origin[i] = static_cast<EdgeValue>(origins_[i][index]);
    }
    triangle.swapped = (swapped_ >> index & 1) != 0;
    triangle.area = static_cast<EdgeValue>(areas_[index]);
    region.box = std::bit_cast<Box>(std::array{box_starts_[index], box_ends_[index]});
    region.triangle = &triangle;
  }

  TriangleMask survivors = 0;

 private:
  HWY_INLINE void cull(TriangleMask culled, Count& reason) {
    reason += count_lanes(survivors & culled);
    survivors &= ~culled;
  }

  // For whole numbers, and a power of two.
  template <class Tag>
  HWY_INLINE static hn::Vec<Tag> floor_divide(TriangleLanes<Tag> lanes, hn::Vec<Tag> values,
                                              double divisor) {
    return lanes.round((values - lanes.all((divisor - 1) / 2)) * lanes.all(1 / divisor));
  }

  TriangleMask swapped_ = 0;
  Column<std::uint64_t> box_starts_;
  Column<std::uint64_t> box_ends_;
  Column<double> areas_;
  std::array<Column<std::uint64_t>, 3> slopes_;
  std::array<Column<std::uint64_t>, 3> biases_;
  std::array<Column<double>, 3> origins_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
