#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/pipeline/stats/statistics.h"
#include "sim/check/failure.h"
#include "sim/settings/settings.h"
#include "sim/stats/statistic.h"

namespace rastersim {

struct DrawResult {
  std::string name;
  int pass;
  Funnel funnel;
};

struct FrameResult {
  StatisticList statistics;
  std::vector<DrawResult> draws;
};

// All that one run found.
struct RunResult {
  std::string workload;
  Settings settings;
  std::string rtl;              // The stages that were RTL in this run, between commas.
  std::set<StageId> rtl_timed;  // Those whose timing, at these settings, has RTL to answer to.

  bool checked = false;
  std::optional<Failure> failure;  // A run stops at its first.

  // Of the frames that ran to their end. Their draws are in `frames`, and not in `total`.
  Statistics total;
  std::vector<FrameResult> frames;

  std::string check() const { return failure ? "fail" : checked ? "pass" : "skipped"; }
};

}  // namespace rastersim
