#include "sim/trace/trace_recorder.h"

#include <fmt/core.h>

#include "model/core/errors.h"

namespace rastersim {

TraceRecorder::TraceRecorder(const TraceRequest& request, const Machine& machine, int frame_count)
    : trace_{Queues(machine), request.frame, parse_window("--trace-cycles", request.cycles),
             parse_window("--trace-triangles", request.triangles)},
      limit_(request.limit) {
  if (request.frame < 0 || request.frame >= frame_count) {
    throw InputError(fmt::format("--trace-frame must be from 0 to {}, the workload's last frame",
                                 frame_count - 1));
  }
  if (limit_ < TraceRequest::kMinLimit || limit_ > TraceRequest::kMaxLimit) {
    throw InputError(fmt::format("--trace-limit must be from {} to {}", TraceRequest::kMinLimit,
                                 TraceRequest::kMaxLimit));
  }
  next_cut_ = 2 * limit_;
}

inline void TraceRecorder::add(const QueueStep& step) {
  if (step.cycle > trace_.cycles.last || !trace_.triangles.contains(step.triangle)) return;
  if (step.cycle >= trace_.cycles.first) {
    trace_.steps.push_back(step);
  } else {
    held_before_[static_cast<int>(step.stage)][step.engine] += step.change;
  }
}

void TraceRecorder::on_handoffs(std::span<const Handoff> handoffs) {
  if (!watching_) return;
  for (const Handoff& handoff : handoffs) {
    trace_.queues.steps_of(handoff, [this](const QueueStep& step) { add(step); });
    if (handoff.cycles.offered <= trace_.cycles.last &&
        handoff.cycles.accepted >= trace_.cycles.first &&
        trace_.triangles.contains(handoff.triangle)) {
      trace_.handoffs.push_back(handoff);
    }
  }
  if (std::ssize(trace_.handoffs) >= next_cut_) keep_to_limit();
}

void TraceRecorder::on_depth_results(std::span<const DepthResult> results) {
  if (!watching_) return;
  for (const DepthResult& result : results) {
    Queues::steps_of(result, [this](const QueueStep& step) { add(step); });
  }
}

// Events do not come in time order, so it ends the window at a cycle: nothing before is missing.
void TraceRecorder::keep_to_limit() {
  if (std::ssize(trace_.handoffs) <= limit_) return;
  std::vector<Cycle> offers(trace_.handoffs.size());
  std::ranges::transform(trace_.handoffs, offers.begin(),
                         [](const Handoff& handoff) { return handoff.cycles.offered; });
  std::ranges::nth_element(offers, offers.begin() + limit_);
  const Cycle last = std::max(offers[limit_] - 1, trace_.cycles.first);
  trace_.cut |= last < trace_.cycles.last;
  trace_.cycles.last = last;
  std::erase_if(trace_.handoffs, [&](const Handoff& one) { return one.cycles.offered > last; });
  std::erase_if(trace_.steps, [&](const QueueStep& step) { return step.cycle > last; });
  next_cut_ = std::ssize(trace_.handoffs) + limit_;
}

void TraceRecorder::end_run(const RunResult& /*result*/) {
  keep_to_limit();
  for (const StageId stage : trace_.queues.stages()) {
    for (int engine = 0; engine < kMaxEngines; ++engine) {
      const int held = held_before_[static_cast<int>(stage)][engine];
      if (held != 0) trace_.steps.push_back({stage, engine, 0, trace_.cycles.first, held});
    }
  }
}

}  // namespace rastersim
