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

  struct Way {
    Cycle needed_until = -1;  // Its last test so far, which is no earlier than its data.
    int line = -1;
    bool dirty = false;
    DepthLine content = {};
  };

  // Who asks. A miss holds up `slot` until it has a line to replace and room for its transfers.
  struct Requester {
    IssueSlot& slot;
    Cycle latency;       // From its step to its test, at least.
    Stall line_in_use;   // What to blame while every line of the set is still needed.
    bool alone = false;  // No other asks for memory, so its transfers come in time order.
  };

  // Looks up the lines under `lanes` of a stamp, and records the samples written, if any. Returns
  // the cycle of the test: when the lines are there, and no earlier than `earliest`.
  template <bool kOneLine = false>  // True if it is known that a line holds a whole square.
  [[gnu::always_inline]] Cycle access(const Stamp& stamp, DepthBuffer::Place place, LaneMask lanes,
                                      const LaneMask* written, Cycle earliest,
                                      const Requester& requester) {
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

      Way& way = find(first_line + run, stamp.hint, *triangle.counts, requester);
      earliest = std::max(earliest, way.needed_until);
      use(way, 1, earliest, *triangle.counts);

      if (written == nullptr) continue;
      std::uint64_t changed = 0;
      for (int sample = 0; sample < samples; ++sample) {
        changed |= (written[sample] << first_lane >> lane & run_mask) << (sample << run_shift);
      }
      if (changed != 0) write(way, changed, triangle, requester.slot);
    } while (lanes != 0);
    return earliest;
  }

  // The parts of an access to one line. After a miss, `needed_until` is when the line is there.
  [[gnu::always_inline]] Way& find(int line, DepthHint hint, Funnel& counts,
                                   const Requester& requester) {
    const int way = lines_[line].way;
    return way != 0 ? ways_[way] : fill(line, hint, counts, requester);
  }
  [[gnu::always_inline]] static void use(Way& way, Count groups, Cycle last_test, Funnel& counts) {
    counts.cache_accesses += groups;
    way.needed_until = last_test;
  }
  [[gnu::always_inline]] static void write_plane(Way& way, TriangleId triangle,
                                                 std::uint64_t samples) {
    way.dirty = true;
    way.content.write_plane(triangle, samples);
  }

  // Writes the dirty lines back and empties the cache. Returns the cycle in which that is done.
  Cycle flush(Cycle at, Funnel& counts);

 private:
  [[gnu::always_inline]] void write(Way& way, std::uint64_t samples, const Triangle& triangle,
                                    IssueSlot& slot) {
    if (!settings_.write_back) return write_through(way, samples, *triangle.counts, slot);
    if (triangle.tag.draw->state.shader != Shader::kWritesDepth)
      return write_plane(way, triangle.tag.id, samples);
    way.dirty = true;
    way.content.expand();
  }

  Way& fill(int index, DepthHint hint, Funnel& counts, const Requester& requester);
  std::size_t least_recently_used(int line) const;
  void evict(Way& way, const Requester& requester, Funnel& counts);
  Cycle transfer(TransferQueue& queue, int line, int quarters, const Requester& requester,
                 Count& traffic);
  void write_through(Way& way, std::uint64_t samples, Funnel& counts, IssueSlot& slot);
  std::uint64_t address(int line) const { return std::uint64_t{4} * quarter_bytes_ * line; }

  Machine::DepthCache settings_;
  int samples_;
  int run_shift_;  // A line is every sample of a run of 2^run_shift_ lanes.
  LaneMask run_mask_;
  int quarter_bytes_;
  std::uint32_t sets_;
  DepthLine* lines_;
  std::vector<Way> ways_;  // Set by set, from 1.
  TransferQueue reads_;
  TransferQueue writes_;
};

}  // namespace rastersim
