#pragma once

#include <array>
#include <optional>

#include "model/core/machine.h"
#include "model/pipeline/stats/stage_counts.h"
#include "tb/unit/source.h"

// Which of our RTL blocks, with which parameters, stands for a stage of a machine.
namespace rastersim {

inline constexpr std::array kRtlStages{StageId::kSetup, StageId::kWalker, StageId::kEdge,
                                       StageId::kQuad};

std::optional<StageId> find_rtl_stage(std::string_view name);

// Widths that raster_pkg and the blocks' defaults fix.
inline constexpr int kPixelBits = 15;
inline constexpr int kTagBits = 16;
inline constexpr int kSetupStepBits = 12;

// Empty if the RTL implements the stage as the machine has it. Otherwise a line that names the key.
std::optional<std::string> rtl_refusal(StageId stage, const Machine& machine);

// The same for raster_core, which is all four stages of one engine.
std::optional<std::string> core_refusal(const Machine& machine);

// Both throw InputError with the refusal.
UnitSource block_source(StageId stage, const FrameFormat& format, const Machine& machine);
UnitSource core_source(const FrameFormat& format, const Machine& machine);

}  // namespace rastersim
