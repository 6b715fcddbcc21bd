#pragma once

#include <vector>

#include "model/pipeline/stats/histogram.h"

namespace rastersim {

// A frame's latencies. A triangle's quads may leave from several engines, pieces and bins, so each
// triangle keeps its longest until the frame ends.
class Latencies {
 public:
  void note_exit(TriangleId triangle, Cycle since_entry, int quads, Cycle since_emission) {
    if (triangle >= longest_.size()) [[unlikely]] {
      longest_.resize(triangle + std::size_t{4096});
    }
    longest_[triangle] = std::max(longest_[triangle], since_entry);
    quads_.add(since_emission, quads);
  }

  Histogram take_quads() { return std::exchange(quads_, {}); }
  Histogram take_triangles() {
    Histogram histogram;
    for (const Cycle latency : longest_) histogram.add(latency, latency > 0 ? 1 : 0);
    longest_.clear();
    return histogram;
  }

 private:
  std::vector<Cycle> longest_;
  Histogram quads_;
};

}  // namespace rastersim
