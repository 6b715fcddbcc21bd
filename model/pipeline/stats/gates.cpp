#include "model/pipeline/stats/gates.h"

#include <bit>

// The factors are fitted to scripts/synthesize; docs/proofs.md gives the error.
namespace rastersim {
namespace {

constexpr Count kRegisterGates = 7;  // A flip-flop and its enable.
constexpr Count kTagBits = 16;

Count registers(StageSize size, int least_latency, Count bits) {
  return (std::max(size.latency, least_latency) - least_latency) * bits * kRegisterGates;
}

// Six multipliers, of which the cull decision needs two.
Count setup_gates(Count slope, const Machine::Setup& setup) {
  const Count unit = 66 * slope * slope + 760 * slope + registers(setup.size, 5, 14 * slope + 89);
  const int cull_only = std::max(0, setup.culls_per_cycle - setup.triangles_per_cycle);
  return unit * setup.triangles_per_cycle + unit * cull_only / 3;
}

// The corner tests, each level's adders, and a product with a bit for each halving from the
// largest tile to a stamp.
Count walker_gates(Count slope, const Machine& machine) {
  const Machine::Walker& walker = machine.walker;
  const bool hierarchical = walker.traversal == "hierarchical";
  const Count tests = hierarchical ? walker.tests_per_cycle : 1;
  const Count levels = hierarchical ? std::ssize(walker.tiles) : 1;
  const Pixel tile = hierarchical ? walker.tiles.front() : machine.leaf_tile();
  const auto stamps = static_cast<unsigned>(tile * tile / machine.footprint().pixels());
  const Count per_bit = 79 * tests + 317 * levels + 33 * std::countr_zero(stamps) / 2;
  return per_bit * (slope + 8) + registers(walker.size, 1, 12 * slope + 64 + kTagBits);
}

// The stepping, an offset for each sample index of a pass, an adder for each sample, and the mask.
Count edge_gates(Count slope, const Machine& machine) {
  const Count lanes = machine.footprint().pixels();
  const Count samples = machine.edge.samples_per_cycle;
  const Count lane_bits = slope + 4;
  return 2000 + 323 * slope + samples * (255 * slope + 14 * lanes * lane_bits) +
         10 * lanes * (kMaxSamples - samples) +
         registers(machine.edge.size, 3, 3 * (4 * slope + samples * lane_bits) + 38 + kTagBits);
}

// A group that is smaller than a stamp needs a multiplexer for each of its quads.
Count quad_gates(Count slope, const Machine& machine) {
  const Count lanes = machine.footprint().pixels();
  const Count quads = std::min<Count>(machine.quad.quads_per_cycle, lanes / 4);
  const Count group_bits = 6 * slope + 30 + kTagBits + lanes / 4 + 4 * kMaxSamples * quads;
  return 21 * lanes + (quads < lanes / 4 ? 37 * quads * lanes : 0) +
         registers(machine.quad.size, 1, group_bits);
}

}  // namespace

Count estimated_gates(StageId stage, const FrameFormat& format, const Machine& machine) {
  const Count slope = format.guard_band_bits + format.subpixel_bits + 1;
  switch (stage) {
    case StageId::kSetup:
      return setup_gates(slope, machine.setup);
    case StageId::kWalker:
      return walker_gates(slope, machine);
    case StageId::kEdge:
      return edge_gates(slope, machine);
    case StageId::kQuad:
      return quad_gates(slope, machine);
    default:
      return 0;
  }
}

Count estimated_gates(const FrameFormat& format, const Machine& machine) {
  const auto of = [&](StageId stage) { return estimated_gates(stage, format, machine); };
  return of(StageId::kSetup) +
         machine.engines.count * (of(StageId::kWalker) + of(StageId::kEdge) + of(StageId::kQuad));
}

}  // namespace rastersim
