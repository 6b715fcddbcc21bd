#pragma once

#include <deque>
#include <memory>

#include "tb/verify/blocks/links.h"
#include "tb/verify/coverage/bins.h"

namespace rastersim::verify {

// An input, and all that a block owes for it.
struct Transaction {
  Beat input;
  std::vector<Beat> outputs = {};
  Count steps = 0;  // The cycles for which our RTL is busy with it.
};

// What a block is built for.
struct Configuration {
  FrameFormat format = {};
  Machine machine = Machine();
  std::vector<int> sample_counts = {1, 2, 4, 8, 16};
};

// The specification of one RTL block, and its functional bins. It uses the golden model only.
class Block {
 public:
  virtual ~Block() = default;

  virtual Transaction transaction(const Probe& probe) const = 0;

  // Records a probe whose outputs were all checked.
  virtual void cover(const Probe& probe, const Transaction& transaction) = 0;

  // The inputs that reach the block when a frame draws the triangle.
  virtual void add_probes_of(const Probe& drawn, std::vector<Probe>& probes) const = 0;

  // Adds a group of bins, which lasts as long as the block.
  BinGroup& bins(std::string name, std::vector<Axis> axes);
  BinCounts bin_counts() const;
  std::string name() const { return std::string(stage_name(stage)); }

  const StageId stage;
  const Machine machine;
  const Links links;
  const Reach reach;
  Link input;
  Link output;

 protected:
  Block(StageId id, const Configuration& configuration, Pixel side, bool one_tile);

  // An axis of the sample counts, and a probe's place on it.
  Axis samples_axis() const;
  int samples_index(const Probe& probe) const;

 private:
  std::deque<BinGroup> groups_;
};

// `stage` is one of kRtlStages.
std::unique_ptr<Block> make_block(StageId stage, const Configuration& configuration = {});

std::unique_ptr<Block> make_setup_block(const Configuration& configuration);
std::unique_ptr<Block> make_walker_block(const Configuration& configuration);
std::unique_ptr<Block> make_edge_block(const Configuration& configuration);
std::unique_ptr<Block> make_quad_block(const Configuration& configuration);

}  // namespace rastersim::verify
