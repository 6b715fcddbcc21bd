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

[[gnu::flatten]] DepthCache::Way& DepthCache::fill(int index, DepthHint hint, Funnel& counts,
                                                   const Requester& requester) {
  ++counts.cache_misses;
  const std::size_t place = least_recently_used(index);
  Way& way = ways_[place];
  IssueSlot& slot = requester.slot;
  if (way.needed_until >= slot.next()) [[unlikely]] {
    slot.wait(way.needed_until + 1, requester.line_in_use);
  }
  evict(way, requester, counts);

  DepthLine& line = lines_[index];
  way.line = index;
  way.dirty = false;
  way.content = line;
  line.way = static_cast<std::uint16_t>(place);
  const int quarters = line.stored_quarters;
  Cycle arrived = 0;
  if (quarters != 0 && hint != DepthHint::kOverwrites) {
    arrived = transfer(reads_, index, quarters, requester, counts.bytes_read) +
              (settings_.decompress_latency & -int{quarters < DepthLine::kRaw});
  }
  way.needed_until = std::max(arrived, slot.next() + requester.latency);
  return way;
}

// Fibonacci hashing spreads the strides of rows and of engines' bins over the sets.
inline std::size_t DepthCache::least_recently_used(int line) const {
  const std::uint32_t hash = static_cast<std::uint32_t>(line) * 0x9E3779B9U;
  const int ways = settings_.ways;
  const std::size_t first = 1 + (std::uint64_t{hash} * sets_ >> 32) * ways;
  const auto key = [set = &ways_[first]](int i) { return set[i].needed_until * 64 + i; };
  Cycle oldest = key(0);  // With the way's number in its low bits.
  int i = 1;
  if (ways >= 4) {
    oldest = std::min(std::min(oldest, key(1)), std::min(key(2), key(3)));
    i = 4;
  }
  for (; i < ways; ++i) [[unlikely]] {
    oldest = std::min(oldest, key(i));
  }
  return first + (oldest & 63);
}

inline void DepthCache::evict(Way& way, const Requester& requester, Funnel& counts) {
  if (way.line < 0) return;
  DepthLine& line = lines_[way.line];
  line = way.content;
  if (!way.dirty) return;
  const int quarters = settings_.compression ? way.content.compressed_quarters() : DepthLine::kRaw;
  line.stored_quarters = static_cast<std::uint8_t>(quarters);
  transfer(writes_, way.line, quarters, requester, counts.bytes_written);
}

inline Cycle DepthCache::transfer(TransferQueue& queue, int line, int quarters,
                                  const Requester& requester, Count& traffic) {
  IssueSlot& slot = requester.slot;
  const int bytes = quarters * quarter_bytes_;
  traffic += bytes;
  if (queue.room() > slot.next()) [[unlikely]] {
    slot.wait(queue.room(), Stall::kMemory);
  }
  return queue.start(address(line), bytes, slot.next(), requester.alone);
}

// Writes whole quads, uncompressed. A line flagged as clear is written in full the first time.
void DepthCache::write_through(Way& way, std::uint64_t samples, Funnel& counts, IssueSlot& slot) {
  DepthLine& line = way.content;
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
  for (Way& way : ways_) evict(way, {slot, 0, Stall::kMemory}, counts);
  std::ranges::fill(ways_, Way{});
  return std::max(at, writes_.all_done());
}

}  // namespace rastersim
