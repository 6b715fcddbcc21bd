#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "model/pipeline/stage.h"
#include "tb/prebuilt/load_unit.h"
#include "tb/unit/blocks.h"
#include "tb/unit/unit.h"

// RTL in the loop. rtl_refusal(), in blocks.h, says whether a stage's settings are implemented.
namespace rastersim {

// From names such as "setup,edge" or "all", in pipeline order. Throws InputError for another name.
std::vector<StageId> parse_rtl_stages(std::string_view names);

// Our RTL for each of the stages. Throws InputError, with the key, for a setting that it does not
// implement. A variant that the program lacks is built here, so call it before forking workers.
StageOverrides rtl_overrides(const std::vector<StageId>& stages, const FrameFormat& format,
                             const Machine& machine);

// Puts any unit with the stage's ports in the loop. `make_unit` is called once for each engine,
// while the simulation is built; a wrong port throws InputError then.
using UnitFactory = std::function<std::shared_ptr<Unit>()>;
void put_in_loop(StageId stage, const UnitFactory& make_unit, StageOverrides& overrides);
void put_in_loop(StageId stage, const UnitCalls& calls, StageOverrides& overrides);

}  // namespace rastersim
