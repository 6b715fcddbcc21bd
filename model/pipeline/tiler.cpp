#include "model/pipeline/tiler.h"

#include "model/pipeline/traversal/pixel_edges.h"

namespace rastersim {

Tiler::Tiler(const sc_core::sc_module_name& name, const StageContext& context, MemoryPort& port,
             Funnel& store_counts)
    : QueuedStage(name,
                  Buffer::of_stage(context.machine.tiler.size, context.machine.front_end_width())),
      format_(context.format),
      settings_(context.machine.tiler),
      fast_clear_(context.machine.zcache.fast_clear),
      engines_(context.machine.engines.count),
      footprint_(context.machine.footprint()),
      cost_(SharedSlot::kCycle / context.machine.front_end_width()),
      bins_(context.format, context.machine),
      edges_(context.format, context.machine),
      port_(port),
      store_counts_(store_counts),
      writes_(port, tlm::TLM_WRITE_COMMAND, settings_.prefetch),
      prefetched_(Buffer::fifo(settings_.prefetch)),
      bin_bytes_(Count{bins_.size()} * bins_.size() * format_.samples *
                 depth_bytes(format_.depth_format)),
      list_address_(divide_up<std::uint64_t>(bin_bytes_ * bins_.count(), kBurstBytes) *
                    kBurstBytes),
      lists_(bins_.count()) {}

void Tiler::b_transport(Transfer<ScreenTriangle>& transfer, sc_core::sc_time& /*unused*/) {
  const ScreenTriangle& input = *transfer.item;
  Funnel& counts = input.tag.draw->front_end;
  slot_.wake(transfer.cycle);
  Triangle triangle;
  Region region;
  if (!edges_.set_up(input.vertices, *input.tag.draw, input.bounds, triangle, region)) {
    transfer.cycle = slot_.step(cost_);
    return;
  }
  const auto index = static_cast<std::uint32_t>(triangles_.size());
  triangles_.push_back({input.tag, input.vertices, region.box});
  write(settings_.triangle_bytes, counts);

  PixelEdges edges;
  edges.aim_at(region, footprint_, format_.subpixel_bits);
  const SquareTest test_bin = edges.squares_of(bins_.size());
  bins_.for_each(region.box, [&](int bin, const Box& square) {
    if (test_bin(square.x0, square.y0) != Overlap::kOutside) {
      lists_[bin].push_back(index);
      ++counts.bin_entries;
      write(settings_.entry_bytes, counts);
    }
    transfer.cycle = slot_.step(cost_);
  });
}

// Triangles and entries are gathered into full bursts.
void Tiler::write(int bytes, Funnel& counts) {
  counts.bytes_written += bytes;
  const std::uint64_t burst = list_bytes_ / kBurstBytes;
  list_bytes_ += bytes;
  if (list_bytes_ / kBurstBytes > burst)
    write_burst(list_address_ + burst * kBurstBytes, kBurstBytes);
}

void Tiler::write_burst(std::uint64_t address, int bytes) {
  slot_.wait(writes_.room(), Stall::kMemory);
  writes_.start(address, bytes, slot_.cycle());
}

Cycle Tiler::drain(Cycle cycle) {
  slot_.wake(cycle);
  if (const auto rest = static_cast<int>(list_bytes_ % kBurstBytes); rest > 0) {
    write_burst(list_address_ + list_bytes_ - rest, rest);
  }
  slot_.wait(writes_.all_done(), Stall::kMemory);
  const Cycle lists_ready = slot_.cycle();

  // Real engines fetch their own lists. Serving the one with the least work so far is close to it.
  std::vector<Cursor> cursors = plan_bins();
  std::vector<int> last_bins;
  while (!cursors.empty()) {
    const auto cursor = std::ranges::min_element(cursors, {}, &Cursor::work);
    draw_entry(*cursor, lists_ready);
    const int bin = cursor->bins[cursor->bin];
    if (++cursor->entry < lists_[bin].size()) continue;
    lists_[bin].clear();
    cursor->entry = 0;
    if (++cursor->bin < cursor->bins.size()) {
      store_depth(bin);
    } else {
      last_bins.push_back(bin);
      cursors.erase(cursor);
    }
  }
  slot_.wake(QueuedStage::drain(cycle));
  for (const int bin : last_bins) store_depth(bin);
  triangles_.clear();
  list_bytes_ = 0;
  return std::max(slot_.next(), writes_.all_done());
}

std::vector<Tiler::Cursor> Tiler::plan_bins() {
  std::vector<Cursor> cursors(engines_);
  for (int bin = 0; bin < bins_.count(); ++bin) {
    if (!lists_[bin].empty()) {
      cursors[bins_.owner(bin)].bins.push_back(bin);
    } else if (!fast_clear_) {
      store_depth(bin);
    }
  }
  std::erase_if(cursors, [](const Cursor& cursor) { return cursor.bins.empty(); });
  return cursors;
}

void Tiler::draw_entry(Cursor& cursor, Cycle lists_ready) {
  const int bin = cursor.bins[cursor.bin];
  const std::uint32_t index = lists_[bin][cursor.entry];
  // The host would otherwise wait for each triangle, as the hardware would.
  const auto* const later =
      &triangles_[lists_[bin][std::min(cursor.entry + 2, lists_[bin].size() - 1)]];
  __builtin_prefetch(later);
  __builtin_prefetch(&later->bounds);
  ScreenTriangle entry = triangles_[index];
  entry.bounds = intersect(entry.bounds, bins_.box(bin));
  cursor.work += divide_up(entry.bounds.width(), footprint_.width) *
                 divide_up(entry.bounds.height(), footprint_.height);

  const int bytes = settings_.entry_bytes + settings_.triangle_bytes;
  entry.tag.draw->front_end.bytes_read += bytes;
  const std::uint64_t address = list_address_ + std::uint64_t{index} * settings_.triangle_bytes;
  const Cycle requested = std::max(lists_ready, prefetched_.room());
  const Cycle arrived = port_.transfer(tlm::TLM_READ_COMMAND, address, bytes, requested);
  slot_.wait(queue_.room(), Stall::kQueue);
  slot_.wait(arrived, Stall::kMemory);
  const Cycle issued = slot_.step(cost_);
  prefetched_.pass(requested, issued);
  send(entry, issued);
}

void Tiler::store_depth(int bin) {
  if (!settings_.store_depth) return;
  const Box box = intersect(bins_.box(bin), format_.box());
  const Count bytes =
      Count{box.width()} * box.height() * format_.samples * depth_bytes(format_.depth_format);
  store_counts_.bytes_written += bytes;
  for (Count done = 0; done < bytes; done += kBurstBytes) {
    write_burst(bin * bin_bytes_ + done,
                static_cast<int>(std::min<Count>(kBurstBytes, bytes - done)));
  }
}

}  // namespace rastersim
