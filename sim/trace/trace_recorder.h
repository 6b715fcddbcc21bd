#pragma once

#include "sim/run/run_observer.h"
#include "sim/trace/trace.h"
#include "sim/trace/trace_request.h"

namespace rastersim {

// Records the window that a request names. Its memory is bounded by the request's limit.
class TraceRecorder final : public RunObserver {
 public:
  // Throws InputError.
  TraceRecorder(const TraceRequest& request, const Machine& machine, int frame_count);

  bool wants_handoffs() const override { return watching_; }
  bool wants_depth() const override { return false; }
  void begin_frame(const Frame& /*frame*/, int index) override {
    watching_ = index == trace_.frame;
  }
  void on_handoffs(std::span<const Handoff> handoffs) override;
  void on_depth_results(std::span<const DepthResult> results) override;
  void end_run(const RunResult& result) override;

  // Complete once the run has ended.
  const Trace& trace() const { return trace_; }

 private:
  void add(const QueueStep& step);
  void keep_to_limit();

  Trace trace_;
  Count limit_;
  Count next_cut_;
  bool watching_ = false;
  std::array<std::array<int, kMaxEngines>, kStageIds> held_before_{};
};

}  // namespace rastersim
