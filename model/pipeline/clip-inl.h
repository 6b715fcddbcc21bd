// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_CLIP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_CLIP_INL_H
#undef RASTERSIM_CLIP_INL_H
#else
#define RASTERSIM_CLIP_INL_H
#endif

#include "model/pipeline/batch/triangle_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// The plain cases of Clipper::classify, and Clipper::project, for a block.
struct ClipBlock {
  template <class Tag>
  HWY_INLINE void work_out(const InputBlock& input) {
    in_view = outside = 0;
    for (TriangleLanes<Tag> lanes{0}; lanes.first < input.count; lanes.first += lanes.kCount) {
      work_out(lanes, input);
    }
    in_view &= first_lanes(input.count);
  }

  TriangleMask in_view;
  TriangleMask outside;
  WindowBlock window;  // For those that need no cut.

 private:
  template <class Tag>
  HWY_INLINE void work_out(TriangleLanes<Tag> lanes, const InputBlock& input) {
    const Clipper& clipper = input.draw->clipper;
    const hn::Rebind<float, Tag> tag;
    using Floats = hn::Vec<decltype(tag)>;
    std::array<std::array<Floats, 4>, 3> vertices;
    for (int i = 0; i < 3; ++i) {
      auto& [x, y, z, w] = vertices[i];
      hn::LoadInterleaved4(tag, &input.vertices[i][lanes.first].x, x, y, z, w);
    }

    auto all_inside = hn::FirstN(tag, lanes.kCount);
    auto some_inside_each = all_inside;
    const auto test_plane = [&](bool culls, auto inside) HWY_ATTR {
      const auto first = inside(vertices[0]);
      const auto second = inside(vertices[1]);
      const auto third = inside(vertices[2]);
      all_inside = hn::And(all_inside, hn::And(first, hn::And(second, third)));
      if (culls) some_inside_each = hn::And(some_inside_each, hn::Or(first, hn::Or(second, third)));
    };
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const Floats low = hn::Set(tag, clipper.view_low(axis));
      const Floats high = hn::Set(tag, clipper.view_high(axis));
      const bool culls = axis < 2 || !input.draw->state.depth_clamp;
      test_plane(culls, [&](const auto& v) HWY_ATTR { return v[axis] >= low * v[3]; });
      test_plane(culls, [&](const auto& v) HWY_ATTR { return v[axis] <= high * v[3]; });
    }
    test_plane(true, [&](const auto& v) HWY_ATTR { return v[3] >= hn::Set(tag, Clipper::kMinW); });

    // x * 0 is 0 only for a finite x. A sum that overflows leaves its triangle to
    // Clipper::classify.
    Floats sum = hn::Zero(tag);
    for (const auto& [x, y, z, w] : vertices) sum = sum + ((x + y) + (z + w));
    const auto finite = sum * hn::Zero(tag) == hn::Zero(tag);
    in_view |= lanes.triangles(tag, hn::And(all_inside, finite));
    const TriangleMask dropped = lanes.triangles(tag, hn::AndNot(some_inside_each, finite));
    outside |= dropped;
    if (dropped == lanes.all_triangles()) return;

    for (int i = 0; i < 3; ++i) {
      const auto wide = [&](int axis) HWY_ATTR { return hn::PromoteTo(Tag{}, vertices[i][axis]); };
      const auto project = [&](int axis) HWY_ATTR {
        const Clipper::Axis& map = clipper.window_axis(axis);
        return (wide(axis) / wide(3) + lanes.all(map.shift)) * lanes.all(map.scale) +
               lanes.all(map.corner);
      };
      lanes.store(project(0), window.x[i]);
      lanes.store(project(1), window.y[i]);
      lanes.store(project(2), window.z[i]);
    }
  }
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
