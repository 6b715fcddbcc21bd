#include "model/pipeline/depth/depth_cache.h"

#include <algorithm>

namespace rastersim {
namespace {

int line_bytes(const FrameFormat& format) {
  return kLineSamples * depth_bytes(format.depth_format);
}

}  // namespace

DepthCache::DepthCache(const FrameFormat& format, const Machine& machine, DepthStore& store,
                       MemoryPort& port)
    : settings_(machine.zcache),
      samples_(format.samples),
      run_shift_(std::countr_zero(static_cast<unsigned>(kLineSamples / samples_))),
      run_mask_(first_lanes(kLineSamples / samples_)),
      quarter_bytes_(line_bytes(format) / 4),
      sets_(settings_.kilobytes * 1024 / line_bytes(format) / settings_.ways),
      set_size_(std::max(settings_.ways, kWayGroup)),
      lines_(store.lines.data()),
      ways_(1 + sets_ * set_size_),
      reads_(port, tlm::TLM_READ_COMMAND, settings_.misses_in_flight),
      writes_(port, tlm::TLM_WRITE_COMMAND, settings_.misses_in_flight) {
  empty();
}

// The ways that pad a set are never the least recently used.
void DepthCache::empty() {
  for (std::size_t i = 1; i < ways_.size(); ++i) {
    const bool pads = (i - 1) % set_size_ >= static_cast<std::size_t>(settings_.ways);
    ways_[i] = {pads ? std::numeric_limits<Cycle>::max() / 64 : -1};
  }
}

Cycle DepthCache::clear_lines(const FrameFormat& format, const Machine& machine, DepthStore& store,
                              MemoryPort& port, Cycle at, Funnel& counts) {
  DepthLine cleared;
  if (!machine.zcache.fast_clear) {
    cleared.planes[0] = DepthLine::kAll;
    const bool compressed = machine.zcache.compression && machine.zcache.write_back;
    cleared.stored_quarters = compressed ? 1 : DepthLine::kRaw;
  }
  std::ranges::fill(store.lines, cleared);

  const int bytes = cleared.stored_quarters * line_bytes(format) / 4;
  Cycle done = at;
  for (std::uint64_t line = 0; bytes > 0 && line < store.lines.size(); ++line) {
    done =
        std::max(done, port.transfer(tlm::TLM_WRITE_COMMAND, line * line_bytes(format), bytes, at));
    counts.bytes_written += bytes;
  }
  return done;
}

// Writes whole quads, uncompressed. A line flagged as clear is written in full the first time.
void DepthCache::write_through(const Way& way, std::uint64_t samples,
                               Funnel& counts, IssueSlot& slot) {
  DepthLine& line = lines_[way.line];
  LaneMask lanes = 0;
  for (int sample = 0; sample < samples_; ++sample) lanes |= samples >> (sample << run_shift_);
  const int quad_bytes = quarter_bytes_ * samples_ / 4;
  const int bytes = line.stored_quarters == 0
                        ? 4 * quarter_bytes_
                        : std::popcount(quad_heads(lanes & run_mask_)) * quad_bytes;
  line.stored_quarters = DepthLine::kRaw;
  counts.bytes_written += bytes;
  slot.wait(writes_.room(), Stall::kMemory);
  writes_.start(address(way.line), bytes, std::max(slot.next(), way.needed_until));
}

Cycle DepthCache::flush(Cycle at, Funnel& counts) {
  IssueSlot slot;
  slot.wake(at);
  for (const Way& way : ways_) evict(way, slot, counts);
  empty();
  return std::max(at, writes_.all_done());
}

}  // namespace rastersim
