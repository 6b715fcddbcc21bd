#pragma once

#include <bit>
#include <vector>

#include "model/pipeline/depth/depth_store.h"
#include "model/pipeline/items.h"
#include "model/pipeline/link/issue_slot.h"
#include "model/pipeline/memory/port.h"

namespace rastersim {

// The timing and traffic of an engine's depth cache: set-associative, least recently used, with
// lines of 64 samples. The values themselves stay in the DepthBuffer.
class DepthCache {
 public:
  DepthCache(const FrameFormat& format, const Machine& machine, DepthStore& store,
             MemoryPort& port);

  // Clears every engine's lines, starting in cycle `at`. Returns the cycle in which that is done.
  static Cycle clear_lines(const FrameFormat& format, const Machine& machine, DepthStore& store,
                           MemoryPort& port, Cycle at, Funnel& counts);

  // Who asks. A miss holds up `slot` until it has a line to replace and room for its transfers.
  struct Requester {
    IssueSlot& slot;
    Cycle latency;      // From its step to its test, at least.
    Stall line_in_use;  // What to blame while every line of the set is still needed.
  };

  // Looks up the lines under `lanes` of a stamp, and records the samples written, if any. Returns
  // the cycle of the test: when the lines are there, and no earlier than `earliest`.
  template <bool kOneLine = false>  // True if it is known that a line holds a whole square.
  [[gnu::always_inline]] Cycle access(const Stamp& stamp, DepthBuffer::Place place, LaneMask lanes,
                                      const LaneMask* written, Cycle earliest,
                                      Requester requester) {
    const int samples = kOneLine ? 1 : samples_;
    const int run_shift = kOneLine ? 6 : run_shift_;
    const LaneMask run_mask = kOneLine ? ~LaneMask{0} : run_mask_;
    const int first_lane = place.lane;
    const int first_line = place.square * samples;
    const Triangle& triangle = *stamp.triangle;
    lanes <<= first_lane;
    do {
      const int run = kOneLine ? 0 : std::countr_zero(lanes) >> run_shift;
      const int lane = run << run_shift;
      lanes &= ~(run_mask << lane);

      DepthLine& line = lines_[first_line + run];
      ++triangle.counts->cache_accesses;
      if (line.way == 0) fill(first_line + run, stamp, requester);
      Way& way = *(last_way_ = &ways_[line.way]);
      earliest = way.needed_until = std::max(earliest, way.needed_until);

      if (written == nullptr) continue;
      std::uint64_t changed = 0;
      for (int sample = 0; sample < samples; ++sample) {
        changed |= (written[sample] << first_lane >> lane & run_mask) << (sample << run_shift);
      }
      if (changed != 0) write(line, way, changed, triangle, requester.slot);
    } while (lanes != 0);
    return earliest;
  }

  // More groups hit the line of the last access. The last of them was tested in `cycle`.
  void hit_again(Count groups, Cycle cycle, Funnel& counts) {
    counts.cache_accesses += groups;
    last_way_->needed_until = cycle;
  }

  // Writes the dirty lines back and empties the cache. Returns the cycle in which that is done.
  Cycle flush(Cycle at, Funnel& counts);

 private:
  struct Way {
    Cycle needed_until = -1;  // Its last test so far, which is no earlier than its data.
    int line = -1;
    bool dirty = false;
  };

  [[gnu::always_inline]] void write(DepthLine& line, Way& way, std::uint64_t samples,
                                    const Triangle& triangle, IssueSlot& slot) {
    if (!settings_.write_back) return write_through(line, way, samples, *triangle.counts, slot);
    way.dirty = true;
    if (triangle.tag.draw->state.shader == Shader::kWritesDepth) return line.expand();
    line.write_plane(triangle.tag.id, samples);
  }

  void fill(int index, const Stamp& stamp, Requester requester);
  void evict(Way& way, IssueSlot& slot, Funnel& counts);
  void write_through(DepthLine& line, const Way& way, std::uint64_t samples, Funnel& counts,
                     IssueSlot& slot);
  std::uint64_t address(int line) const { return std::uint64_t{4} * quarter_bytes_ * line; }

  Machine::DepthCache settings_;
  int samples_;
  int run_shift_;  // A line is every sample of a run of 2^run_shift_ lanes.
  LaneMask run_mask_;
  int quarter_bytes_;
  std::uint32_t sets_;
  DepthLine* lines_;
  std::vector<Way> ways_;  // Set by set, from 1.
  Way* last_way_ = nullptr;
  TransferQueue reads_;
  TransferQueue writes_;
};

}  // namespace rastersim
