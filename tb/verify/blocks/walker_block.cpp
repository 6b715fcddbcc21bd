#include <algorithm>

#include "tb/verify/blocks/shape_bins.h"
#include "tb/verify/blocks/tiling.h"

namespace rastersim::verify {
namespace {

// A region gives the last-level tiles that walk_tiles() does not reject, cut to its box.
class WalkerBlock final : public Block {
 public:
  explicit WalkerBlock(const Configuration& configuration)
      : Block(StageId::kWalker, configuration, 5 * configuration.machine.walker.tiles[0] / 2,
              false) {
    input = links.boxed("region", true);
    output = links.boxed("tile", false).add("inside", 1);
  }

  Transaction transaction(const Probe& probe) const override {
    const golden::Triangle triangle = probe.triangle(links.format);
    Transaction result{links.boxed(probe, triangle, probe.box)};
    walk_tiles(triangle, probe.box, machine.walker.tiles, links, [&](const TileVisit& seen) {
      ++result.steps;
      if (seen.level != levels_ - 1 || seen.verdict == Verdict::kRejected) return;
      result.outputs.push_back(links.boxed(probe, triangle, seen.box));
      result.outputs.back().push_back(seen.verdict == Verdict::kInside ? 1 : 0);
    });
    if (machine.walker.short_path && tiles_across(probe.box, machine.leaf_tile()) == Span{1, 1}) {
      result.steps = 1;
    }
    return result;
  }

  void cover(const Probe& probe, const Transaction& transaction) override {
    const golden::Triangle triangle = probe.triangle(links.format);
    walk_tiles(triangle, probe.box, machine.walker.tiles, links, [&](const TileVisit& seen) {
      const bool last = seen.box.x1 == probe.box.x1 && seen.box.y1 == probe.box.y1;
      verdict_.hit(seen.level, seen.verdict, last);
      if (seen.level == levels_ - 1) cover_corners(triangle, seen.tile);
    });
    const auto [columns, rows] = tiles_across(probe.box, machine.walker.tiles[0]);
    top_tiles_.hit(std::min(columns, 3) - 1, std::min(rows, 3) - 1);
    const bool emits = !transaction.outputs.empty();
    emits_.hit(tiles_across(probe.box, machine.leaf_tile()) != Span{1, 1}, emits);
    const Pixel long_side = widest_frame(links.format).x1 / 2;
    strip_.hit_each({probe.box.width() > long_side, probe.box.height() > long_side});
    shapes_.cover(probe, triangle, probe.box);
  }

  void add_probes_of(const Probe& drawn, std::vector<Probe>& probes) const override {
    const golden::Triangle triangle = drawn.triangle(links.format);
    const Box box = intersect(triangle.box(), drawn.box);
    if (!triangle.culled() && !box.empty()) probes.emplace_back(drawn).box = box;
  }

 private:
  using Span = std::pair<int, int>;

  static Span tiles_across(const Box& box, Pixel size) {
    return {(box.x1 - 1) / size - box.x0 / size + 1, (box.y1 - 1) / size - box.y0 / size + 1};
  }

  // A tie at the best corner decides whether the tile is rejected, and at the worst if it is
  // inside.
  void cover_corners(const golden::Triangle& triangle, const Box& tile) {
    for (int edge = 0; edge < 3; ++edge) {
      std::array<EdgeValue, 4> values{};
      std::ranges::transform(corners_of(tile, links), values.begin(),
                             [&](golden::Point corner) { return triangle.edges(corner)[edge]; });
      const auto [worst, best] = std::ranges::minmax(values);
      if (best != 0 && worst != 0) continue;
      corner_tie_.hit(edge_kind(triangle, edge), edge, worst == 0);
    }
  }

  int levels_ = static_cast<int>(machine.walker.tiles.size());
  ShapeBins shapes_{*this};
  BinGroup& verdict_ = bins(
      "verdict", {numbered("level", levels_), {"rejected", "partial", "inside"}, {"more", "last"}});
  BinGroup& corner_tie_ = bins("corner_tie", {kEdgeKinds, kEdgeAxis, {"best", "worst"}});
  BinGroup& top_tiles_ = bins("top_tiles", {numbered("columns", 3, 1), numbered("rows", 3, 1)});
  BinGroup& emits_ = bins("emits", {{"one_tile_box", "larger_box"}, {"nothing", "tiles"}});
  BinGroup& strip_ = bins("strip", {{"wide", "tall"}});
};

}  // namespace

std::unique_ptr<Block> make_walker_block(const Configuration& configuration) {
  return std::make_unique<WalkerBlock>(configuration);
}

}  // namespace rastersim::verify
