#pragma once

#include <optional>
#include <ostream>

#include "sim/pictures/image.h"
#include "sim/report/distributions.h"
#include "sim/report/frame_profile.h"
#include "sim/run/run_observer.h"

namespace rastersim {

// Watches a run, and writes its report.html. Totals are of all frames. The maps, timelines, areas
// and draws are of the last that finished, which is the failed one if the check found a mismatch.
class RunReport final : public RunObserver {
 public:
  explicit RunReport(const Settings& settings)
      : format_(settings.format), machine_(settings.machine) {}

  bool wants_handoffs() const override { return true; }
  void begin_frame(const Frame& frame, int index) override;
  void on_handoffs(std::span<const Handoff> handoffs) override;
  void on_depth_results(std::span<const DepthResult> results) override;
  void end_frame(std::span<const DepthCode> depth, bool last) override;

  // `picture` is of the last frame that finished.
  void write(std::ostream& out, const RunResult& result, const Image& picture);

 private:
  struct Watched {
    int index;
    FrameProfile profile;
    std::vector<Bin> areas;
  };

  FrameFormat format_;
  Machine machine_;
  std::optional<Watched> running_;
  std::optional<Watched> finished_;
};

}  // namespace rastersim
