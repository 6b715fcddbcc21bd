#pragma once

#include "sim/stats/run_result.h"

// Every statistic, with its help.
namespace rastersim {

// What is counted for a draw, an engine, a frame and a run alike.
StatisticList funnel_statistics(const Funnel& funnel, const Settings& settings);

// Of `cycles` in all.
StatisticList stage_statistics(const StageTable& stages, Cycle cycles);

// Of one frame, or of `frames` added up.
StatisticList frame_statistics(const Statistics& statistics, const Settings& settings,
                               int frames = 1);

// The flat view of a run: one row of a CSV file. Without a finished frame it has no measurements.
StatisticList run_statistics(const RunResult& result);

}  // namespace rastersim
