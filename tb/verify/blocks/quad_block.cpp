#include <algorithm>

#include "model/core/random.h"
#include "tb/verify/blocks/block.h"
#include "tb/verify/blocks/tiling.h"

namespace rastersim::verify {
namespace {

// A stamp gives its quads that are not empty, in order, in groups that are full but for the last.
class QuadBlock final : public Block {
 public:
  explicit QuadBlock(const Configuration& configuration)
      : Block(StageId::kQuad, configuration, configuration.machine.footprint().width, true) {
    input = links.masked("stamp", true, 4 * quads_);
    output = links.masked("group", false, 4 * slots_).add("quads", quads_);
  }

  Transaction transaction(const Probe& probe) const override {
    const golden::Triangle triangle = probe.triangle(links.format);
    const Box place = links.stamp_at(probe.box.x0, probe.box.y0);
    const Masks masks = masks_of(probe);
    Transaction result{links.masked(probe, triangle, place, masks)};
    const std::vector<int> covered = covered_quads(masks);
    for (int first = 0; first < std::ssize(covered); first += slots_) {
      Masks group{};
      std::int64_t present = 0;
      for (int i = first; i < std::min<int>(first + slots_, std::ssize(covered)); ++i) {
        const int slot = slots_ == quads_ ? covered[i] : i - first;
        present |= 1 << covered[i];
        for (int s = 0; s < kMaxSamples; ++s)
          group[s] |= lanes_of(masks[s], covered[i]) << 4 * slot;
      }
      result.outputs.push_back(links.masked(probe, triangle, place, group));
      result.outputs.back().push_back(present);
    }
    result.steps = std::max<Count>(std::ssize(result.outputs), 1);
    return result;
  }

  void cover(const Probe& probe, const Transaction& /*unused*/) override {
    const Masks masks = masks_of(probe);
    const std::vector<int> covered = covered_quads(masks);
    count_.hit(covered.size());
    samples_.hit(samples_index(probe), !covered.empty());
    if (covered.size() == 1) alone_.hit(covered[0]);
    for (const int quad : covered) {
      int set = 0;
      for (const std::uint64_t mask : masks) set += std::popcount(lanes_of(mask, quad));
      for (int sample = 0; sample < probe.samples && set == 1; ++sample) {
        const std::uint64_t lanes = lanes_of(masks[sample], quad);
        if (lanes != 0) one_sample_.hit(sample, std::countr_zero(lanes));
      }
    }
  }

  void add_probes_of(const Probe& drawn, std::vector<Probe>& probes) const override {
    add_tiles_of(drawn, reach.side, links, probes);
  }

 private:
  static std::uint64_t lanes_of(std::uint64_t mask, int quad) { return mask >> 4 * quad & 0xF; }

  std::vector<int> covered_quads(const Masks& masks) const {
    std::vector<int> covered;
    for (int quad = 0; quad < quads_; ++quad) {
      const auto has_lanes = [&](std::uint64_t mask) { return lanes_of(mask, quad) != 0; };
      if (std::ranges::any_of(masks, has_lanes)) covered.push_back(quad);
    }
    return covered;
  }

  // A triangle's coverage is convex, so most probes bring masks of their own.
  Masks masks_of(const Probe& probe) const {
    if (probe.masks == 0) {
      return links.coverage(probe, probe.triangle(links.format),
                            links.stamp_at(probe.box.x0, probe.box.y0));
    }
    Random random(probe.masks);
    const double density = random.uniform();
    Masks masks{};
    for (int quad = 0; quad < quads_; ++quad) {
      if (!random.chance(density)) continue;
      if (random.chance(0.6)) {
        const int sample = random.between(0, probe.samples - 1);
        masks[sample] |= std::uint64_t{1} << (4 * quad + random.between(0, 3));
      } else {
        for (int s = 0; s < probe.samples; ++s) masks[s] |= (random.bits() & 0xF) << 4 * quad;
      }
    }
    return masks;
  }

  int quads_ = links.stamp.pixels() / 4;
  int slots_ = std::min(machine.quad.quads_per_cycle, quads_);
  BinGroup& count_ = bins("covered", {numbered("quads", quads_ + 1)});
  BinGroup& alone_ = bins("alone", {numbered("q", quads_)});
  BinGroup& samples_ = bins("samples", {samples_axis(), {"empty", "covered"}});
  BinGroup& one_sample_ = bins(
      "one_sample", {numbered("s", std::ranges::max(reach.sample_counts)), numbered("lane", 4)});
};

}  // namespace

std::unique_ptr<Block> make_quad_block(const Configuration& configuration) {
  return std::make_unique<QuadBlock>(configuration);
}

}  // namespace rastersim::verify
