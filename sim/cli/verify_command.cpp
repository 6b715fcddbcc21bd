#include "sim/cli/verify_command.h"

#include <iostream>

#include "model/core/errors.h"
#include "sim/cli/chosen_stages.h"
#include "sim/cli/exit_status.h"
#include "sim/cli/load_workload.h"
#include "sim/cli/progress_line.h"
#include "sim/cli/stdout_guard.h"
#include "sim/settings/output_file.h"
#include "sim/verify/verify_result.h"
#include "sim/verify/waivers.h"
#include "tb/unit/files.h"
#include "tb/verify/failure_text.h"
#include "tb/verify/our_units.h"

namespace rastersim {
namespace {

using namespace verify;

// The built-in scene is replayed when none is named, and small unless a size is given.
constexpr const char* kDefaultScene = "builtin";
constexpr Pixel kDefaultSceneWidth = 480;
constexpr Pixel kDefaultSceneHeight = 270;

class Verification {
 public:
  explicit Verification(const VerifyCommand& command)
      : command_(command),
        settings_(gather_settings(command.settings)),
        stages_(chosen_stages(command.rtl, command.dut)),
        counts_code_(command.coverage || !command.lcov.empty() || !command.waivers.empty()),
        result_{static_cast<std::uint64_t>(command.seed), command.seeds, command.require_coverage} {
    FrameFormat& format = settings_.format;
    if (command.scenes.empty() && command.settings.size.empty() &&
        format.box() == FrameFormat{}.box()) {
      format.width = std::min(kDefaultSceneWidth, format.guard_band());
      format.height = std::min(kDefaultSceneHeight, format.guard_band());
    }
    configure();
    if (stages_.empty()) stages_.assign(kRtlStages.begin(), kRtlStages.end());
    if (!command.wave.empty()) wave_format_of(command.wave);
    for (const std::string& file : {command.lcov, command.junit, command.wave}) {
      if (!file.empty()) expect_writable(file);
    }
    if (counts_code_) result_.waivers = load_waivers(command.waivers);
    for (const std::string& name : command.scenes) scenes_.push_back(load_workload(name));
    if (scenes_.empty()) scenes_.emplace_back(kDefaultScene);
  }

  VerifyResult run() {
    const StdoutGuard guard;
    std::vector<UnitLoader> loaders;  // Any refusal comes before any build.
    loaders.reserve(stages_.size());
    for (const StageId stage : stages_) loaders.push_back(loader_of(stage));
    for (std::size_t i = 0; i < stages_.size(); ++i) run_stage(stages_[i], loaders[i]);
    if (counts_code_) result_.code = code_.summarize(result_.waivers);
    if (!command_.lcov.empty()) write_text(command_.lcov, code_.lcov(result_.waivers));
    if (!command_.junit.empty()) write_text(command_.junit, junit_text(result_));
    return result_;
  }

 private:
  // Scenes are replayed at frame.samples, if the unit takes that count.
  void configure() {
    const std::set<int> counts(command_.samples.begin(), command_.samples.end());
    if (!counts.empty()) {
      configuration_.sample_counts.assign(counts.begin(), counts.end());
      if (!counts.contains(settings_.format.samples)) settings_.format.samples = *counts.begin();
    }
    settings_.validate();
    configuration_.format = settings_.format;
    configuration_.machine = settings_.machine;
  }

  UnitLoader loader_of(StageId stage) const {
    if (stage != command_.dut.stage()) return our_unit(stage, configuration_);
    return [this](Instruments instruments) { return command_.dut.build(settings_, instruments); };
  }

  void run_stage(StageId stage, const UnitLoader& loader) {
    const bool ours = stage != command_.dut.stage();
    Campaign campaign(make_block(stage, configuration_), loader, {.count_steps = ours},
                      counts_code_ ? &code_ : nullptr);
    run_tests(campaign);
    const std::string top =
        ours ? block_source(stage, settings_.format, settings_.machine).top : command_.dut.unit.top;
    BlockResult& block = result_.blocks.emplace_back(BlockResult{
        campaign.block().name(), top, campaign.records(), campaign.block().bin_counts()});
    if (!campaign.finding()) return;
    block.failure = report_of(campaign);
    spdlog::error("{}", failure_text(block));
  }

  void run_tests(Campaign& campaign) const {
    ProgressLine progress("verifying " + campaign.block().name());
    for (Count i = 0; i < result_.seeds && !campaign.finding(); ++i) {
      campaign.run_seed(result_.seed + i);
      progress.show(static_cast<double>(i + 1) / static_cast<double>(result_.seeds));
    }
    for (const Workload& scene : scenes_) {
      for (int i = 0; i < scene.frame_count() && !campaign.finding(); ++i) {
        campaign.replay("scene " + scene.name(), scene.frame(settings_, i), settings_.format,
                        result_.seed);
      }
    }
  }

  FailureReport report_of(const Campaign& campaign) const {
    const Finding& finding = *campaign.finding();
    const Block& block = campaign.block();
    const std::uint64_t seed = campaign.records()[finding.test].seed;
    std::string wave = command_.wave;
    if (wave.empty()) {
      wave = fmt::format("verify-{}-seed{}.fst", block.name(), seed);
    } else if (stages_.size() > 1) {
      wave = with_part(wave, block.name());
    }
    try {
      expect_writable(wave);
      campaign.write_waveform(wave);
    } catch (const InputError& error) {
      spdlog::warn("there is no waveform: {}", error.what());
      wave.clear();
    }
    return {finding.test,
            finding.first,
            finding.first_inputs,
            std::ssize(finding.smallest.probes),
            command_.repeat(block.stage, seed),
            explain(finding.smallest, finding.shrunk, block),
            wave};
  }

  const VerifyCommand& command_;
  Settings settings_;
  Configuration configuration_;
  std::vector<StageId> stages_;
  std::vector<Workload> scenes_;
  bool counts_code_;
  CodeCoverage code_;
  VerifyResult result_;
};

}  // namespace

int VerifyCommand::execute() const {
  const VerifyResult result = Verification(*this).run();
  std::cout << (json ? json_text(result) : summary_text(result));
  return result.passed() ? kExitSuccess : kExitFailed;
}

}  // namespace rastersim
