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
      lines_(store.lines.data()),
      ways_(1 + sets_ * settings_.ways),
      reads_(port, tlm::TLM_READ_COMMAND, settings_.misses_in_flight),
      writes_(port, tlm::TLM_WRITE_COMMAND, settings_.misses_in_flight) {}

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

void DepthCache::fill(int index, const Stamp& stamp, Requester requester) {
  Funnel& counts = *stamp.triangle->counts;
  IssueSlot& slot = requester.slot;
  ++counts.cache_misses;

  // Fibonacci hashing spreads the strides of rows and of engines' bins over the sets.
  const std::uint32_t hash = static_cast<std::uint32_t>(index) * 0x9E3779B9U;
  Way* const set = &ways_[1 + (std::uint64_t{hash} * sets_ >> 32) * settings_.ways];
  Cycle oldest = set[0].needed_until * 64;  // With the way's number in its low bits.
  for (int i = 1; i < settings_.ways; ++i) oldest = std::min(oldest, set[i].needed_until * 64 + i);
  Way& way = set[oldest & 63];
  slot.wait(way.needed_until + 1, requester.line_in_use);
  evict(way, slot, counts);

  DepthLine& line = lines_[index];
  line.way = static_cast<std::uint16_t>(&way - ways_.data());
  way = {slot.next() + requester.latency, index, false};
  if (line.stored_quarters == 0 || stamp.hint == DepthHint::kOverwrites) return;

  const int bytes = line.stored_quarters * quarter_bytes_;
  counts.bytes_read += bytes;
  slot.wait(reads_.room(), Stall::kMemory);
  const Cycle arrived = reads_.start(address(index), bytes, slot.next()) +
                        settings_.decompress_latency * int{line.stored_quarters < DepthLine::kRaw};
  way.needed_until = std::max(arrived, slot.next() + requester.latency);
}

inline void DepthCache::evict(Way& way, IssueSlot& slot, Funnel& counts) {
  if (way.line < 0) return;
  DepthLine& line = lines_[way.line];
  line.way = 0;
  if (!way.dirty) return;

  line.stored_quarters = settings_.compression ? line.compressed_quarters() : DepthLine::kRaw;
  const int bytes = line.stored_quarters * quarter_bytes_;
  counts.bytes_written += bytes;
  slot.wait(writes_.room(), Stall::kMemory);
  writes_.start(address(way.line), bytes, slot.next());
}

// Writes whole quads, uncompressed. A line flagged as clear is written in full the first time.
void DepthCache::write_through(DepthLine& line, const Way& way, std::uint64_t samples,
                               Funnel& counts, IssueSlot& slot) {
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
  for (Way& way : ways_) {
    evict(way, slot, counts);
    way = {};
  }
  return std::max(at, writes_.all_done());
}

}  // namespace rastersim
