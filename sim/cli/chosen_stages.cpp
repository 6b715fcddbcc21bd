#include "sim/cli/chosen_stages.h"

#include "tb/cosim/cosim.h"

namespace rastersim {

std::vector<StageId> chosen_stages(const std::string& rtl, const DutRequest& dut) {
  std::vector<StageId> stages = parse_rtl_stages(rtl);
  if (!rtl.empty() && stages.empty()) throw InputError("--rtl names no stage");
  if (const std::optional<StageId> own = dut.stage();
      own && std::ranges::count(stages, *own) == 0) {
    stages.insert(std::ranges::lower_bound(stages, *own), *own);
  }
  return stages;
}

std::string stage_names(const std::vector<StageId>& stages, const DutRequest& dut) {
  std::string names;
  for (const StageId stage : stages) {
    names.append(names.empty() ? "" : ",").append(stage_name(stage));
    if (stage == dut.stage()) names += '=' + dut.unit.top;
  }
  return names;
}

}  // namespace rastersim
