#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/core/machine.h"
#include "model/pipeline/stats/funnel.h"
#include "model/pipeline/stats/histogram.h"
#include "model/pipeline/stats/stage_counts.h"

namespace rastersim {

// Holds only the stages that the machine has.
using StageTable = std::map<StageId, StageCounts>;

struct EngineStatistics {
  Funnel funnel;
  StageTable stages;

  bool operator==(const EngineStatistics&) const = default;
};

// Of one frame, or of several added up.
struct Statistics {
  Cycle cycles = 0;

  // The sum over draws, and the traffic that is no draw's: clears and the stores that end a pass
  // or a bin.
  Funnel funnel;
  std::vector<Funnel> draws;  // Adding statistics appends these.
  StageTable front_end;
  std::vector<EngineStatistics> engines;
  std::map<std::string, Count> policy;  // What an added traversal counts.

  Histogram triangle_latency;  // From entering clip until its last quad leaves the shader.
  Histogram quad_latency;      // From leaving the quad emitter until leaving the shader.

  double host_seconds = 0;  // CPU time, without the observers'.

  Statistics& operator+=(const Statistics& other);

  // The front end's stages, and each engine stage as it ran in the engine where it worked most.
  StageTable stages() const;

  // A stage's name, "memory", or "none" if nothing ran.
  std::string bottleneck() const;
};

// Bits in the machine's queues, tables and caches.
Count sram_bits(const FrameFormat& format, const Machine& machine);

}  // namespace rastersim
