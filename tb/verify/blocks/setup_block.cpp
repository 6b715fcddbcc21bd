#include <algorithm>

#include "tb/verify/blocks/shape_bins.h"

namespace rastersim::verify {
namespace {

// A triangle gives a region, unless the golden model culls it or its box holds no pixel.
class SetupBlock final : public Block {
 public:
  explicit SetupBlock(const Configuration& configuration)
      : Block(StageId::kSetup, configuration, kMaxFrameSide, false) {
    const int bits = links.slope_bits() - 1;
    input = Link{"triangle", true}.add("tag", kTagBits).add("x", bits, 3, true);
    add_box(input.add("y", bits, 3, true));
    add_samples(input.add("cull", 1, 2).add("steps", kSetupStepBits));
    output = links.boxed("region", false).add("swapped", 1).add("area", 2 * bits + 1);
  }

  Transaction transaction(const Probe& probe) const override {
    const auto& [v0, v1, v2] = probe.vertices;
    Transaction result{{probe.tag, v0.x, v1.x, v2.x, v0.y, v1.y, v2.y}, {}, 1};
    add_box(result.input, probe.box);
    for (const FrontFace winding : {FrontFace::kClockwise, FrontFace::kCounterClockwise}) {
      result.input.push_back(probe.cull ==
                             (probe.front_face == winding ? Cull::kFront : Cull::kBack));
    }
    result.input.push_back(probe.steps);
    add_samples(result.input, probe);

    const golden::Triangle triangle = probe.triangle(links.format);
    const Box box = intersect(bounding_box(probe), probe.box);
    if (triangle.culled() || box.empty()) return result;
    Beat& region = result.outputs.emplace_back(links.boxed(probe, triangle, box));
    region.insert(region.end(), {triangle.swapped(), triangle.area()});
    result.steps = probe.steps;
    return result;
  }

  void cover(const Probe& probe, const Transaction& transaction) override {
    const golden::Triangle triangle = probe.triangle(links.format);
    const Box whole = bounding_box(probe);
    const Box box = intersect(whole, probe.box);
    const bool kept = !transaction.outputs.empty();
    const bool seen = triangle.area() != 0 && !box.empty();
    if (seen) {
      facing_.hit(triangle.swapped(), probe.cull == Cull::kNone ? 0 : kept ? 1 : 2);
    }
    culled_.hit_each({triangle.area() == 0 && !box.empty(), probe.box.empty(),
                      !triangle.culled() && !whole.empty() && box.empty()});
    if (!triangle.culled() && whole.empty()) {
      no_sample_.hit(samples_index(probe));
    }
    if (!kept) return;

    const std::array cuts{whole.x0 < box.x0, whole.y0 < box.y0, box.x1 < whole.x1,
                          box.y1 < whole.y1};
    for (int side = 0; side < 4; ++side) box_side_.hit(side, cuts[side], samples_index(probe));
    for (int edge = 0; edge < 3; ++edge)
      kind_.hit(edge_kind(triangle, edge), edge, triangle.swapped());
    const std::int64_t limit = coordinate_limit(links.format);
    area_.hit_each({triangle.area() == 1, triangle.area() == 4 * limit * limit});
    steps_.hit(probe.steps > kMostSetupSteps / 2 ? 2 : probe.steps > 1 ? 1 : 0);
    shapes_.cover(probe, triangle, box);
  }

  void add_probes_of(const Probe& drawn, std::vector<Probe>& probes) const override {
    probes.push_back(drawn);
  }

 private:
  // The pixels whose span of samples meets the vertices' span, less its right and bottom ends,
  // where the fill rule covers nothing.
  Box bounding_box(const Probe& probe) const {
    const FrameFormat format = probe.with_samples(links.format);
    const auto span = [&](std::int64_t golden::Point::* axis) {
      std::vector<std::int64_t> offsets(probe.samples);
      for (int i = 0; i < probe.samples; ++i) {
        offsets[i] = golden::sample_point(format, 0, 0, i).*axis;
      }
      if (!machine.setup.cull_small) offsets = {0, format.pixel_size() - 1};
      const auto [first, last] = std::ranges::minmax(offsets);
      const auto [low, high] = std::ranges::minmax(probe.vertices, {}, axis);
      const auto pixel_of = [&](std::int64_t at) {
        return static_cast<Pixel>(at >> format.subpixel_bits);
      };
      return std::pair{pixel_of(low.*axis - last - 1) + 1, pixel_of(high.*axis - first - 1) + 1};
    };
    const auto [x0, x1] = span(&golden::Point::x);
    const auto [y0, y1] = span(&golden::Point::y);
    return {x0, y0, x1, y1};
  }

  // The sample counts at which a triangle can fit between two pixels' samples.
  Axis counts_with_gaps() const {
    Axis axis = machine.setup.cull_small ? samples_axis() : Axis();
    if (links.format.subpixel_bits == 4) std::erase(axis, "16x");
    return axis;
  }

  ShapeBins shapes_{*this};
  BinGroup& facing_ =
      bins("facing", {{"clockwise", "counterclockwise"}, {"no_culling", "kept", "culled"}});
  BinGroup& culled_ = bins("culled", {{"zero_area", "empty_scissor", "outside_scissor"}});
  BinGroup& no_sample_ = bins("no_sample", {counts_with_gaps()});
  BinGroup& box_side_ =
      bins("box_side",
           {{"left", "top", "right", "bottom"}, {"by_vertex", "by_scissor"}, samples_axis()});
  BinGroup& kind_ = bins("edge_kind", {kEdgeKinds, kEdgeAxis, {"as_given", "swapped"}});
  BinGroup& area_ = bins("area", {{"least", "greatest"}});
  BinGroup& steps_ = bins("steps", {{"one", "several", "thousands"}});
};

}  // namespace

std::unique_ptr<Block> make_setup_block(const Configuration& configuration) {
  return std::make_unique<SetupBlock>(configuration);
}

}  // namespace rastersim::verify
