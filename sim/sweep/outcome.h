#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/settings/settings.h"
#include "sim/stats/run_result.h"
#include "sim/stats/statistic.h"

namespace rastersim {

// Of sweep.json and of the points' files.
inline constexpr int kSweepVersion = 1;

enum class PointStatus : std::uint8_t {
  kOk,
  kFailed,      // A mismatch, a failed assertion or a hang.
  kImpossible,  // Refused as bad input.
  kUnfinished,  // Killed, crashed, or out of memory or of disk.
};

std::string_view status_name(PointStatus status);

// What became of a point.
struct Outcome {
  PointStatus status = PointStatus::kUnfinished;
  std::string reason = {};        // One line; empty for kOk.
  StatisticList statistics = {};  // Only kOk has measurements.

  // Whether the point's key decides it. The others may depend on the host, so are never stored.
  bool lasting() const { return status == PointStatus::kOk || status == PointStatus::kFailed; }
};

// A failed run's numbers are those of a machine that draws the wrong picture, so they are left out.
Outcome outcome_of(const RunResult& result);
Outcome failed_outcome(std::string_view message);

// A message, cut to one line of a length that suits a table.
std::string reason_from(std::string_view message);

// A point's file.
std::string point_json(const Outcome& outcome, const std::string& workload,
                       const Settings& settings);

// Empty unless the text is a whole point of this version.
std::optional<Outcome> parse_point(std::string_view json);

// The `version` of a JSON object, or 0.
std::int64_t version_of(std::string_view json);

}  // namespace rastersim
