#include "sim/trace/slices.h"

#include <map>
#include <tuple>
#include <utility>

namespace rastersim {
namespace {

// A piece of a triangle at a stage.
using Visit = std::tuple<StageId, int, TriangleId, int>;

Visit visit_of(StageId stage, const Handoff& handoff) {
  return {stage, stage > StageId::kDistribute ? handoff.engine : 0, handoff.triangle,
          stage == StageId::kClip ? 0 : handoff.piece};
}

struct Link {
  const Handoff* previous = nullptr;
  std::size_t slice = 0;
  std::vector<Cycle> lanes_free_at;

  int take_lane(Cycle start) {
    const auto free = std::ranges::find_if(lanes_free_at, [&](Cycle at) { return at <= start; });
    const auto lane = static_cast<int>(free - lanes_free_at.begin());
    if (free == lanes_free_at.end()) lanes_free_at.push_back(0);
    return lane;
  }
};

}  // namespace

SlicedTrace slice_trace(const Trace& trace) {
  SlicedTrace sliced;
  std::vector<Slice>& slices = sliced.slices;
  std::array<std::array<Link, kMaxEngines>, kStageIds> links;
  std::map<std::pair<Visit, Cycle>, std::size_t> starts;
  std::vector<std::pair<const Handoff*, std::size_t>> arrivals;

  for (const Handoff& handoff : trace.handoffs) {
    const StageId stage = handoff.receiver;
    Link& link = links[static_cast<int>(stage)][handoff.engine];
    const Handoff* const previous = std::exchange(link.previous, &handoff);
    // On a link of several lanes, an item can be on offer while it is still behind others.
    const Cycle start = std::max({handoff.cycles.offered, trace.cycles.first,
                                  previous != nullptr ? previous->cycles.accepted : 0});
    const Cycle end = std::min(handoff.cycles.accepted, trace.cycles.last) + 1;
    if (start >= end) continue;

    const bool exits = stage == StageId::kExit;
    const Visit visit = visit_of(stage, handoff);
    const bool same = previous != nullptr && visit_of(stage, *previous) == visit;
    const bool goes_on = exits ? previous != nullptr && slices[link.slice].start == start
                               : same && slices[link.slice].end == start;
    if (!goes_on) {
      link.slice = slices.size();
      slices.push_back({stage, handoff.engine, link.take_lane(start), start, end, handoff.draw,
                        handoff.triangle, 0});
      starts.try_emplace({visit, start}, link.slice);
    }
    Slice& slice = slices[link.slice];
    slice.end = link.lanes_free_at[slice.lane] = end;
    slice.items += exits ? std::popcount(handoff.lanes) / 4 : 1;
    if (!same && stage != StageId::kClip) arrivals.emplace_back(&handoff, link.slice);
  }

  // A triangle came from the last of its slices that the sender had begun when it made the item.
  for (const auto& [handoff, slice] : arrivals) {
    const Visit sender = visit_of(trace.queues.sender(handoff->receiver), *handoff);
    const auto after = starts.upper_bound({sender, handoff->cycles.issued});
    if (after == starts.begin()) continue;
    const auto& [place, source] = *std::prev(after);
    if (place.first == sender) sliced.flows.push_back({source, slice});
  }
  return sliced;
}

}  // namespace rastersim
