#include "sim/cli/rtl_loop.h"

#include "sim/cli/chosen_stages.h"
#include "sim/settings/output_file.h"
#include "sim/trace/window.h"
#include "tb/cosim/cosim.h"

namespace rastersim {
namespace {

// Each unit has a file of its own, named for its stage and engine if there are several.
std::vector<std::string> wave_files(const std::string& wave, StageId stage, bool several_stages,
                                    const Machine& machine) {
  const int units = stage == StageId::kSetup ? 1 : machine.engines.count;
  std::vector<std::string> files(units);
  for (int i = 0; i < units && !wave.empty(); ++i) {
    files[i] = several_stages ? with_part(wave, std::string(stage_name(stage))).string() : wave;
    if (units > 1) files[i] = with_part(files[i], std::to_string(i));
    expect_writable(files[i]);
  }
  return files;
}

}  // namespace

RtlLoop::RtlLoop(const RtlRequest& request, const Settings& settings) {
  const std::vector<StageId> stages = chosen_stages(request.stages, request.dut);
  const bool traced = !request.wave.empty();
  if (stages.empty()) {
    if (traced) throw InputError("--wave needs RTL in the loop: --rtl or --dut");
    return;
  }
  const Instruments instruments{.waves = traced ? wave_format_of(request.wave) : WaveFormat::kNone};
  const Window window = parse_window("--wave-cycles", request.wave_cycles);
  std::map<StageId, UnitSource> ours;  // Any refusal comes before any build.
  for (const StageId stage : stages) {
    if (stage == request.dut.stage()) continue;
    ours[stage] = block_source(stage, settings.format, settings.machine);
  }

  names_ = stage_names(stages, request.dut);
  overrides_ = std::make_shared<StageOverrides>();
  for (const StageId stage : stages) {
    const auto files = wave_files(request.wave, stage, stages.size() > 1, settings.machine);
    const UnitCalls calls =
        stage == request.dut.stage()
            ? request.dut.build(settings, instruments)
            : load_unit(traced ? checked(ours[stage], instruments) : ours[stage]);
    const auto made = std::make_shared<std::size_t>(0);
    const auto make_unit = [=] {
      return std::make_shared<Unit>(calls, UnitOptions{.waveform = files.at((*made)++),
                                                       .first_cycle = window.first,
                                                       .last_cycle = window.last});
    };
    put_in_loop(stage, make_unit, *overrides_);
  }
}

}  // namespace rastersim
