#include "model/pipeline/distributor.h"

#include <limits>

namespace rastersim {
namespace {

constexpr Cycle kNever = std::numeric_limits<Cycle>::max() / kMaxEngines;

// The entry of a lane's ring that lies `count` behind its head.
auto& behind_head(auto& lane, std::size_t count) {
  const std::size_t index = lane.head + count;
  return lane.ring[index < lane.ring.size() ? index : index - lane.ring.size()];
}

}  // namespace

Distributor::Distributor(const sc_core::sc_module_name& name, const StageContext& context)
    : Stage(name),
      bins_(context.format, context.machine),
      footprint_(context.machine.footprint()),
      subpixel_bits_(context.format.subpixel_bits),
      cost_(SharedSlot::kCycle / context.machine.front_end_width()) {
  for (int engine = 0; engine < kMaxEngines; ++engine) schedule(engine, kNever);
  for (int engine = 0; engine < context.machine.engines.count; ++engine) {
    lanes_.push_back(std::make_unique<Lane>(context.machine.engines.queue));
  }
}

void Distributor::begin_frame() {
  for (const auto& lane : lanes_) lane->walker = lane->out.unwatched_receiver<Walker>();
}

StageCounts Distributor::take_counts() {
  StageCounts counts = slot_.take_counts();
  for (const auto& lane : lanes_) {
    StageCounts queue;
    lane->queue.take_counts(queue);
    counts += queue;
  }
  return counts;
}

std::string Distributor::state(Cycle /*unused*/) const {
  std::string text = "the engines' queues hold";
  for (const auto& lane : lanes_) text += " " + std::to_string(lane->held);
  return text + " of " + std::to_string(lanes_[0]->ring.size());
}

void Distributor::b_transport(Transfer<Region>& transfer, sc_core::sc_time& /*unused*/) {
  const Region& region = *transfer.item;
  slot_.wake(transfer.cycle);
  unsigned waiting = 0;
  bins_.for_each(region.box, [&](int bin, const Box& square) {
    lanes_[bins_.owner(bin)]->arriving.push_back(intersect(region.box, square));
    waiting |= 1U << bins_.owner(bin);
  });

  Cycle accepted = 0;
  do {
    for (unsigned rest = waiting; rest != 0; rest &= rest - 1) {
      const int engine = std::countr_zero(rest);
      if (lanes_[engine]->held == lanes_[engine]->ring.size()) continue;
      accepted = std::max(accepted, enqueue(engine, region));
      waiting &= ~(1U << engine);
    }
  } while (waiting != 0 && run_next_before(kNever));
  if (std::exchange(collides_, false)) slot_.end_cycle();
  transfer.cycle = slot_.issue(cost_, accepted);
}

inline Cycle Distributor::enqueue(int engine, const Region& region) {
  Lane& lane = *lanes_[engine];
  Held& held = behind_head(lane, lane.held);
  held.triangle = *region.triangle;
  held.triangle.counts = &held.triangle.tag.draw->engine_counts(engine);
  held.region = {&held.triangle, region.box, region.origin};
  held.entry =
      std::max({slot_.cycle(), lane.next_entry, lane.queue.room(static_cast<Count>(lane.held))});
  held.parts.swap(lane.arriving);
  lane.arriving.clear();
  if (held.entry == lane.next_entry && held.entry > slot_.cycle()) collides_ = true;
  lane.next_entry = held.entry + 1;
  if (lane.held++ == 0) schedule(engine, lane.queue.due(held.entry));
  return held.entry;
}

inline void Distributor::schedule(int engine, Cycle offer) {
  offers_[engine] = offer * kMaxEngines + engine;
}

inline Region Distributor::region_of(const Held& held, std::size_t part) const {
  const Box& box = held.parts[part];
  return {&held.triangle, box, held.region.origin_of(box, footprint_, subpixel_bits_)};
}

// Tells the walker of as many of the parts in its queue as it will take.
void Distributor::foresee(Lane& lane) const {
  std::size_t part = lane.part;
  for (std::size_t i = 0; i < lane.held; ++i, part = 0) {
    const Held& held = behind_head(lane, i);
    for (; part < held.parts.size(); ++part, ++lane.foreseen) {
      if (!lane.walker->foresee(region_of(held, part))) return;
    }
  }
}

// Makes the earliest offer of any engine, if there is one before `limit`.
bool Distributor::run_next_before(Cycle limit) {
  // A tree of minima, which is quicker than a chain: each goes into its number less its lowest bit.
  std::array<Cycle, kMaxEngines> least = offers_;
#pragma GCC unroll 16
  for (std::size_t i = kMaxEngines - 1; i > 0; --i)
    least[i & (i - 1)] = std::min(least[i & (i - 1)], least[i]);
  const Cycle earliest = least[0];
  const Cycle offer = earliest / kMaxEngines;
  if (offer >= limit) return false;

  const auto engine = static_cast<int>(earliest % kMaxEngines);
  Lane& lane = *lanes_[engine];
  const Held& held = lane.ring[lane.head];
  if (lane.foreseen == 0 && lane.walker != nullptr) foresee(lane);
  const Cycle accepted = lane.foreseen > 0
                             ? lane.walker->accept_foreseen(offer)
                             : lane.out.offer(region_of(held, lane.part), held.entry, offer);
  lane.foreseen = std::max(lane.foreseen - 1, 0);
  ++lane.part;
  if (lane.part < held.parts.size()) {
    schedule(engine, accepted + 1);
    return true;
  }
  lane.queue.pass(held.entry, accepted);
  lane.part = 0;
  lane.head = lane.head + 1 == lane.ring.size() ? 0 : lane.head + 1;
  schedule(engine, --lane.held > 0 ? lane.queue.due(lane.ring[lane.head].entry) : kNever);
  return true;
}

void Distributor::advance(Cycle cycle) {
  while (run_next_before(cycle)) {
  }
  for (const auto& lane : lanes_) lane->out.advance(cycle);
}

Cycle Distributor::drain(Cycle cycle) {
  while (run_next_before(kNever)) {
  }
  Cycle empty = std::max(cycle, slot_.next());
  for (const auto& lane : lanes_) {
    empty = std::max(empty, lane->out.drain(std::max(cycle, lane->queue.empty_at())));
  }
  return empty;
}

}  // namespace rastersim
