// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_DEPTH_SETUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_DEPTH_SETUP_INL_H
#undef RASTERSIM_DEPTH_SETUP_INL_H
#else
#define RASTERSIM_DEPTH_SETUP_INL_H
#endif

#include "model/pipeline/depth/depth_setup.h"
#include "model/pipeline/edge_setup-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// DepthSetup's results for a block.
class DepthBlock {
 public:
  template <class Tag>
  HWY_INLINE void work_out(TriangleLanes<Tag> lanes, const DepthSetup& setup,
                           const WindowBlock& window, const EdgeLanes<Tag>& edges,
                           TriangleMask survivors, const DrawState& state) {
    using Reals = hn::Vec<Tag>;
    const Reals second = lanes.load(window.z[1]);
    const Reals third = lanes.load(window.z[2]);
    const std::array<Reals, 3> z{lanes.load(window.z[0]),
                                 hn::IfThenElse(edges.swapped, third, second),
                                 hn::IfThenElse(edges.swapped, second, third)};
    const Reals low = lanes.least(z);
    const Reals high = lanes.most(z);
    const Reals inverse_area = lanes.all(1) / edges.area;
    const Reals slope_x = ((z[1] - z[0]) * edges.a[1] + (z[2] - z[0]) * edges.a[2]) * inverse_area;
    const Reals slope_y = ((z[1] - z[0]) * edges.b[1] + (z[2] - z[0]) * edges.b[2]) * inverse_area;
    biased_ = state.slope_bias != 0 || state.depth_bias != 0;
    const Reals bias =
        biased_ ? bias_of(lanes, setup, state, slope_x, slope_y, high) : lanes.all(0);
    lanes.store(bias, biases_);

    survivors &= lanes.all_triangles();
    const TriangleMask fixed =
        setup.depth_format == DepthFormat::kD32f
            ? 0
            : survivors & lanes.triangles(hn::And(low >= lanes.all(0), high <= lanes.all(1)));
    fixed_point_ = (fixed_point_ & ~survivors) | fixed;
    if (fixed != 0) work_out_fixed_point(lanes, setup, edges, z, slope_x, slope_y, fixed);
    if (fixed != survivors) {
      for (int i = 0; i < 3; ++i) lanes.store(z[i], z_[i]);
      lanes.store(inverse_area, inverse_areas_);
    }

    // The slopes are off by a few ulps of their terms, and the bounds by a few of their values.
    const Reals error = (high - low) * inverse_area * lanes.all(setup.slope_error) +
                        lanes.all(0x1p-48) * (hn::Max(high, hn::Neg(low)) + hn::Abs(bias));
    const Reals level = z[0] + bias + slope_x * (lanes.all(setup.centre.x) - edges.first_x) +
                        slope_y * (lanes.all(setup.centre.y) - edges.first_y);
    const Reals radius = error - hn::Abs(slope_x) * lanes.all(setup.inset.x) -
                         hn::Abs(slope_y) * lanes.all(setup.inset.y);
    lanes.store(level * lanes.all(setup.scale) + lanes.all(setup.rounding), levels_);
    lanes.store(radius * lanes.all(setup.scale) + lanes.all(4 * setup.rounding), radii_);
    lanes.store(slope_x * lanes.all(setup.half_pixel_scale), slopes_x_);
    lanes.store(slope_y * lanes.all(setup.half_pixel_scale), slopes_y_);
  }

  // For a survivor.
  HWY_INLINE void read(int index, const DepthSetup& setup, DepthPlane& plane) const {
    plane.fixed_point = (fixed_point_ >> index & 1) != 0;
    if (HWY_LIKELY(plane.fixed_point)) {
      plane.origin = origins_[index];
      plane.gradient_x = gradients_x_[index];
      plane.gradient_y = gradients_y_[index];
      static_assert(offsetof(SplitDepth, fraction) == 4 && offsetof(DepthRange, high) == 4);
      set_pair(&plane.per_column, per_column_[index]);
      set_pair(&plane.per_row, per_row_[index]);
      set_pair(&plane.range, ranges_[index]);
      if (HWY_UNLIKELY(biased_)) setup.add_fixed_bias(biases_[index], plane);
    } else {
      plane.z = {z_[0][index], z_[1][index], z_[2][index]};
      plane.inverse_area = inverse_areas_[index];
      plane.bias = biases_[index];
      const auto [low, high] = std::minmax({plane.z[0], plane.z[1], plane.z[2]});
      plane.range = {encode_depth(low + plane.bias, setup.depth_format),
                     encode_depth(high + plane.bias, setup.depth_format)};
    }
    plane.estimate = {levels_[index],
                      radii_[index],
                      {slopes_x_[index], std::abs(slopes_x_[index])},
                      {slopes_y_[index], std::abs(slopes_y_[index])},
                      setup.in_scale(plane.range.low),
                      setup.in_scale(plane.range.high)};
  }

 private:
  template <class Tag, class Reals>
  HWY_INLINE static Reals bias_of(TriangleLanes<Tag> lanes, const DepthSetup& setup,
                                  const DrawState& state, Reals slope_x, Reals slope_y,
                                  Reals highest) {
    const Reals exponent_bits = hn::Inf(Tag{});
    const Reals step =
        setup.depth_format == DepthFormat::kD32f
            ? (hn::Clamp(highest, lanes.all(0x1p-126), lanes.all(1)) & exponent_bits) *
                  lanes.all(0x1p-23)
            : lanes.all(1 / setup.scale);
    const Reals per_pixel =
        hn::Max(hn::Abs(slope_x), hn::Abs(slope_y)) * lanes.all(1 << setup.subpixel_bits);
    return lanes.all(state.slope_bias) * per_pixel + lanes.all(state.depth_bias) * step;
  }

  template <class Tag, class Reals>
  HWY_INLINE void work_out_fixed_point(TriangleLanes<Tag> lanes, const DepthSetup& setup,
                                       const EdgeLanes<Tag>& edges, const std::array<Reals, 3>& z,
                                       Reals slope_x, Reals slope_y, TriangleMask wanted) {
    using Words = typename TriangleLanes<Tag>::Words;
    const Reals scale = lanes.all(setup.fixed_scale);
    const auto fixed = [&](Reals depth)
                           HWY_ATTR { return lanes.round_to_words(depth * scale, 0x1p52); };
    const auto words = [&](Reals whole) HWY_ATTR { return lanes.round_to_words(whole); };
    const Words z0 = fixed(z[0]);
    const Words rise1 = fixed(z[1]) - z0;
    const Words rise2 = fixed(z[2]) - z0;
    const Words area =
        words(edges.a[1]) * words(edges.b[2]) - words(edges.a[2]) * words(edges.b[1]);

    // The slope in floating point nearly always rounds to the gradient, and the remainder tells.
    const auto gradient = [&](Reals slope, const std::array<Reals, 3>& runs,
                              Column<std::uint64_t>& column) HWY_ATTR {
      const Words guess = words(slope * scale);
      const Words remainder = rise1 * words(runs[1]) + rise2 * words(runs[2]) - guess * area;
      const Words one = lanes.all_words(1);
      const TriangleMask right =
          lanes.triangles(hn::Abs(slope * scale) < lanes.all(0x1p50)) &
          lanes.triangles(typename TriangleLanes<Tag>::WordTag{},
                          remainder + remainder + area - one < area + area - one);
      lanes.store(guess, column);
      if (HWY_LIKELY((wanted & ~right) == 0)) return guess;
      divide_exactly(lanes, {rise1, words(runs[1]), rise2, words(runs[2]), area}, wanted & ~right,
                     column);
      return lanes.load(column);
    };
    const Words gradient_x = gradient(slope_x, edges.a, gradients_x_);
    const Words gradient_y = gradient(slope_y, edges.b, gradients_y_);

    const auto split = [&](Words per_subpixel, Column<std::uint64_t>& column) HWY_ATTR {
      const Words per_pixel = hn::ShiftLeftSame(per_subpixel, setup.subpixel_bits);
      lanes.store(hn::ShiftRight<kDepthFractionBits>(per_pixel),
                  per_pixel & lanes.all_words(DepthSetup::kOneCode - 1), column);
    };
    split(gradient_x, per_column_);
    split(gradient_y, per_row_);

    const Words half = lanes.all_words(DepthSetup::kOneCode / 2);
    lanes.store(z0 + half - gradient_x * words(edges.first_x) - gradient_y * words(edges.first_y),
                origins_);
    lanes.store(hn::ShiftRight<kDepthFractionBits>(fixed(lanes.least(z)) + half),
                hn::ShiftRight<kDepthFractionBits>(fixed(lanes.most(z)) + half), ranges_);
  }

  // `terms` are DepthSetup::divide_exactly's.
  template <class Tag>
  HWY_NOINLINE static void divide_exactly(
      TriangleLanes<Tag> lanes, const std::array<typename TriangleLanes<Tag>::Words, 5>& terms,
      TriangleMask wanted, Column<std::uint64_t>& quotients) {
    for (; wanted != 0; wanted &= wanted - 1) {
      const int index = std::countr_zero(wanted);
      const auto term = [&](int i) HWY_ATTR {
        return static_cast<std::int64_t>(hn::ExtractLane(terms[i], index - lanes.first));
      };
      quotients[index] =
          DepthSetup::divide_exactly(term(0), static_cast<Subpixel>(term(1)), term(2),
                                     static_cast<Subpixel>(term(3)), term(4));
    }
  }

  TriangleMask fixed_point_ = 0;
  bool biased_ = false;
  Column<double> biases_;
  Column<double> levels_;
  Column<double> radii_;
  Column<double> slopes_x_;
  Column<double> slopes_y_;

  // In fixed point.
  Column<std::uint64_t> origins_;
  Column<std::uint64_t> gradients_x_;
  Column<std::uint64_t> gradients_y_;
  Column<std::uint64_t> per_column_;
  Column<std::uint64_t> per_row_;
  Column<std::uint64_t> ranges_;

  // In floating point.
  std::array<Column<double>, 3> z_;
  Column<double> inverse_areas_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
