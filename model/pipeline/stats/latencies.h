#pragma once

#include <vector>

#include "model/pipeline/stats/histogram.h"

namespace rastersim {

// A frame's latencies. A triangle's quads may leave from several engines, pieces and bins, so each
// triangle keeps its longest until the frame ends.
class Latencies {
 public:
  // Some of its quads have left.
  void note_triangle(TriangleId triangle, Cycle since_entry) {
    if (triangle >= size_) [[unlikely]] {
      grow(triangle);
    }
    longest_[triangle] = std::max(longest_[triangle], since_entry);
  }

  void note_quads(Cycle since_emission, Count quads) { quads_.add(since_emission, quads); }

  Histogram take_quads() { return std::exchange(quads_, {}); }
  Histogram take_triangles() {
    Histogram histogram;
    for (const Cycle latency : longest_) {
      if (latency > 0) histogram.add(latency);
    }
    longest_.clear();
    size_ = 0;
    return histogram;
  }

 private:
  [[gnu::noinline]] void grow(TriangleId triangle) {
    size_ = triangle + 4096;
    longest_.resize(size_);
  }

  std::vector<Cycle> longest_;
  TriangleId size_ = 0;
  Histogram quads_;
};

}  // namespace rastersim
