#include "tb/verify/blocks/block.h"

#include <algorithm>

namespace rastersim::verify {

Block::Block(StageId id, const Configuration& configuration, Pixel side, bool one_tile)
    : stage(id),
      machine(configuration.machine),
      links{configuration.format, machine.footprint()},
      reach{side, one_tile, id == StageId::kSetup, configuration.sample_counts} {}

BinGroup& Block::bins(std::string name, std::vector<Axis> axes) {
  return groups_.emplace_back(std::move(name), std::move(axes));
}

BinCounts Block::bin_counts() const {
  BinCounts counts;
  for (const BinGroup& group : groups_) group.add_to(counts, name() + ".");
  return counts;
}

Axis Block::samples_axis() const {
  Axis axis;
  for (const int count : reach.sample_counts) axis.push_back(std::to_string(count) + "x");
  return axis;
}

int Block::samples_index(const Probe& probe) const {
  return static_cast<int>(std::ranges::find(reach.sample_counts, probe.samples) -
                          reach.sample_counts.begin());
}

std::unique_ptr<Block> make_block(StageId stage, const Configuration& configuration) {
  if (stage == StageId::kSetup) return make_setup_block(configuration);
  if (stage == StageId::kWalker) return make_walker_block(configuration);
  if (stage == StageId::kEdge) return make_edge_block(configuration);
  return make_quad_block(configuration);
}

}  // namespace rastersim::verify
