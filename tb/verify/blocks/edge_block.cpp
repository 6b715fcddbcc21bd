#include <algorithm>

#include "tb/verify/blocks/shape_bins.h"
#include "tb/verify/blocks/tiling.h"

namespace rastersim::verify {
namespace {

// A tile gives every stamp that its box touches, row by row, empty or not.
class EdgeBlock final : public Block {
 public:
  explicit EdgeBlock(const Configuration& configuration)
      : Block(StageId::kEdge, configuration, configuration.machine.leaf_tile(), true) {
    input = links.boxed("tile", true).add("inside", 1);
    add_samples(input);
    output = links.masked("stamp", false, links.stamp.pixels());
  }

  Transaction transaction(const Probe& probe) const override {
    const golden::Triangle triangle = probe.triangle(links.format);
    Transaction result{links.boxed(probe, triangle, probe.box)};
    const Box first = links.stamp_at(probe.box.x0, probe.box.y0);
    Count covered = 0;
    for (Pixel y = first.y0; y < probe.box.y1; y += links.stamp.height) {
      for (Pixel x = first.x0; x < probe.box.x1; x += links.stamp.width) {
        const Masks masks = links.coverage(probe, triangle, links.stamp_at(x, y));
        for (const std::uint64_t mask : masks) covered += std::popcount(mask);
        result.outputs.push_back(links.masked(probe, triangle, links.stamp_at(x, y), masks));
      }
    }
    const bool inside = probe.say_inside && covered == samples_in(probe);
    result.input.push_back(inside ? 1 : 0);
    add_samples(result.input, probe);
    result.steps = std::ssize(result.outputs) *
                   (inside ? 1 : divide_up(probe.samples, machine.edge.samples_per_cycle));
    return result;
  }

  void cover(const Probe& probe, const Transaction& transaction) override {
    const golden::Triangle triangle = probe.triangle(links.format);
    const FrameFormat format = probe.with_samples(links.format);
    const Box& box = probe.box;
    const bool inside = transaction.input.end()[-2] != 0;  // The sample count is last.
    Count covered = 0;
    for (Pixel y = box.y0; y < box.y1 && !inside; ++y) {
      for (Pixel x = box.x0; x < box.x1; ++x) {
        for (int sample = 0; sample < probe.samples; ++sample) {
          const golden::Point point = golden::sample_point(format, x, y, sample);
          covered += triangle.covers(point) ? 1 : 0;
          cover_sample(probe, triangle, point, x, y, sample);
        }
      }
    }
    const int fill = inside ? 3 : covered == samples_in(probe) ? 2 : covered > 0 ? 1 : 0;
    fill_.hit(fill, samples_index(probe));
    const auto [width, height] = links.stamp;
    const std::array cuts{box.x0 % width, box.y0 % height, box.x1 % width, box.y1 % height};
    for (int side = 0; side < 4; ++side) {
      if (cuts[side] != 0 && fill > 0) box_cut_.hit(side, inside);
    }
    shapes_.cover(probe, triangle, box);
  }

  void add_probes_of(const Probe& drawn, std::vector<Probe>& probes) const override {
    add_tiles_of(drawn, reach.side, links, probes);
  }

 private:
  static Count samples_in(const Probe& probe) {
    return Count{probe.box.width()} * probe.box.height() * probe.samples;
  }

  Axis positions_axis() const {
    Axis axis;
    for (const int count : reach.sample_counts) {
      const Axis more = numbered(std::to_string(count) + "x_s", count);
      axis.insert(axis.end(), more.begin(), more.end());
    }
    return axis;
  }

  void cover_sample(const Probe& probe, const golden::Triangle& triangle, golden::Point point,
                    Pixel x, Pixel y, int sample) {
    const auto values = triangle.edges(point);
    if (std::ranges::count(values, 0) == 2) on_vertex_.hit(triangle.covers(point));
    for (int edge = 0; edge < 3; ++edge) {
      if (std::abs(values[edge]) > 1 || !decides(triangle, edge, point)) continue;
      if (values[edge] != 0) {
        near_tie_.hit(edge, values[edge] < 0, edge_kind(triangle, edge) >= 4);
        continue;
      }
      tie_.hit(edge_kind(triangle, edge), edge);
      tie_by_count_.hit(edge_kind(triangle, edge), samples_index(probe));
      int position = sample;
      for (int i = 0; i < samples_index(probe); ++i) position += reach.sample_counts[i];
      tie_at_sample_.hit(position);
      tie_at_pixel_.hit(x % links.stamp.width, y % links.stamp.height);
    }
  }

  ShapeBins shapes_{*this};
  BinGroup& tie_ = bins("tie", {kEdgeKinds, kEdgeAxis});
  BinGroup& tie_by_count_ = bins("tie_by_count", {kEdgeKinds, samples_axis()});
  BinGroup& tie_at_sample_ = bins("tie_at_sample", {positions_axis()});
  BinGroup& tie_at_pixel_ =
      bins("tie_at_pixel", {numbered("x", links.stamp.width), numbered("y", links.stamp.height)});
  BinGroup& near_tie_ =
      bins("near_tie", {kEdgeAxis, {"plus_one", "minus_one"}, {"top_left", "bottom_right"}});
  BinGroup& on_vertex_ = bins("on_vertex", {{"outside", "covered"}});
  BinGroup& fill_ = bins("fill", {{"empty", "partial", "full", "inside"}, samples_axis()});
  BinGroup& box_cut_ = bins("box_cut", {{"left", "top", "right", "bottom"}, {"tested", "inside"}});
};

}  // namespace

std::unique_ptr<Block> make_edge_block(const Configuration& configuration) {
  return std::make_unique<EdgeBlock>(configuration);
}

}  // namespace rastersim::verify
