// Every command's options. CLI11 is slow to compile, so this is the one file that includes it; what
// a command does is in a file of its own.
#include "sim/cli/command_line.h"

#include <CLI/CLI.hpp>

#include "model/core/errors.h"
#include "sim/cli/config_command.h"
#include "sim/cli/core_command.h"
#include "sim/cli/exit_status.h"
#include "sim/cli/probe_command.h"
#include "sim/cli/run_command.h"
#include "sim/cli/sweep_command.h"
#include "sim/cli/verify_command.h"

namespace rastersim {
namespace {

// An empty value is most likely a script's unset variable, so it never stands for the default.
const CLI::Validator kNotEmpty(
    [](const std::string& value) { return value.empty() ? "the value is empty" : ""; }, "");

CLI::Option* add_text(CLI::App& command, const char* name, std::string& value, const char* type,
                      const char* help) {
  return command.add_option(name, value, help)->type_name(type)->check(kNotEmpty);
}

void add_settings(CLI::App& command, SettingsRequest& request) {
  add_text(command, "--arch", request.arch, "PRESET|FILE.toml", "The machine");
  add_text(command, "--size", request.size, "WxH", "The frame, in pixels (1920x1080)");
  command.add_option("--set", request.sets, "Change a setting; `rastersim config` lists them")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

CLI::Option* add_workload(CLI::App& command, std::string& name) {
  return add_text(command, "WORKLOAD", name, "",
                  "A mesh, a .tri, .csv or scene .toml file, gen:random, gen:grid, gen:layers or "
                  "builtin");
}

void add_trace(CLI::App& command, TraceRequest& trace) {
  CLI::Option* file =
      add_text(command, "--trace", trace.file, "FILE", "Write a timeline for Perfetto, as JSON");
  for (CLI::Option* option :
       {add_text(command, "--trace-cycles", trace.cycles, "FIRST:LAST", "Trace only these cycles"),
        add_text(command, "--trace-triangles", trace.triangles, "FIRST:LAST",
                 "Trace only these triangles, counted from 0"),
        command.add_option("--trace-frame", trace.frame, "The frame to trace (0)")->type_name("N"),
        command.add_option("--trace-limit", trace.limit, "End the trace after N handoffs (200000)")
            ->type_name("N")}) {
    option->needs(file);
  }
}

void add_dut(CLI::App& command, DutRequest& dut) {
  constexpr const char* kGroup = "A unit of your own";
  UserUnit& unit = dut.unit;
  CLI::Option* top =
      add_text(command, "--top", unit.top, "MODULE", "Its top module")->group(kGroup);
  const auto add_list = [&](const char* name, std::vector<std::string>& values, const char* type,
                            const char* help) {
    CLI::Option* option = command.add_option(name, values, help)->type_name(type);
    return option->check(kNotEmpty)->allow_extra_args(false)->needs(top)->group(kGroup);
  };
  add_list("--dut", unit.files, "FILE", "Its sources, and .f lists")->allow_extra_args();
  add_list("-f", unit.lists, "LIST", "A file list with paths from the current folder");
  add_list("-F", unit.relative_lists, "LIST", "A file list with paths from its own folder");
  add_list("-I,--include", unit.include_folders, "DIR", "Look here for includes and modules");
  add_list("-D,--define", unit.defines, "NAME[=TEXT]", "Define a macro");
  add_list("-G,--parameter", unit.parameters, "NAME=VALUE", "Set a parameter of the top module");
  add_list("--verilator-flag", unit.verilator_flags, "FLAG", "Pass this on to Verilator");
  add_text(command, "--dut-stage", dut.stage_name, "STAGE", "The stage that it is (edge)")
      ->check(CLI::IsMember({"setup", "walker", "edge", "quad"}))
      ->needs(top)
      ->group(kGroup);
}

void add_options(CLI::App& command, RunCommand& run) {
  add_workload(command, run.workload);
  add_settings(command, run.settings);
  add_text(command, "--rtl", run.rtl.stages, "STAGE,...",
           "Put RTL in the loop: setup, walker, edge, quad, or all");
  command.add_flag("--no-check", run.no_check, "Do not check against the golden model");
  CLI::Option* out = add_text(command, "--out", run.out, "DIR", "Write statistics and pictures");
  command.add_flag("--dump", run.dump, "Also write depth.npy, ids.npy and hits.npy")->needs(out);
  command.add_flag("--json", run.json, "Print the statistics as JSON instead of the table");
  add_trace(command, run.trace);
  CLI::Option* wave = add_text(command, "--wave", run.rtl.wave, "FILE",
                               "Write the RTL's waveform, as .fst or .vcd");
  add_text(command, "--wave-cycles", run.rtl.wave_cycles, "FIRST:LAST", "Only these cycles")
      ->needs(wave);
  add_dut(command, run.rtl.dut);
}

void add_options(CLI::App& command, VerifyCommand& verify) {
  constexpr std::int64_t kMostSeed = 1'000'000'000'000'000;  // JSON readers hold it exactly.
  command.add_option("WORKLOAD", verify.scenes, "Scenes to replay (builtin)")
      ->type_name("")
      ->check(kNotEmpty);
  add_settings(command, verify.settings);
  add_text(command, "--rtl", verify.rtl, "STAGE,...",
           "Of our RTL, only these: setup, walker, edge, quad");
  command.add_option("--seed", verify.seed, "Of the random tests (1)")
      ->type_name("N")
      ->check(CLI::Range(std::int64_t{0}, kMostSeed).description(""));
  command.add_option("--seeds", verify.seeds, "Run this many, from --seed up, and merge coverage")
      ->type_name("N")
      ->check(CLI::Range(1, 100'000).description(""));
  command.add_option("--samples", verify.samples, "Only these sample counts")
      ->type_name("N,...")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({1, 2, 4, 8, 16}));
  command.add_flag("--coverage", verify.coverage, "Also measure line and toggle coverage");
  add_text(command, "--waivers", verify.waivers, "FILE.toml", "Excuse these points of it");
  add_text(command, "--lcov", verify.lcov, "FILE", "Write it as an lcov tracefile");
  command.add_flag("--require-coverage", verify.require_coverage, "Fail if anything is missed");
  add_text(command, "--junit", verify.junit, "FILE", "Write the tests' results as JUnit XML");
  add_text(command, "--wave", verify.wave, "FILE",
           "A failure's waveform, as .fst or .vcd (verify-STAGE-seedN.fst)");
  command.add_flag("--json", verify.json, "Print the results as JSON instead of the table");
  add_dut(command, verify.dut);
}

void add_options(CLI::App& command, SweepCommand& sweep) {
  command.add_option("WORKLOAD", sweep.workloads, "As for run; one may be a study .toml file")
      ->type_name("")
      ->check(kNotEmpty)
      ->required();
  add_settings(command, sweep.settings);
  command.add_option("--vary", sweep.vary, "Try each value of a setting, of arch or of size")
      ->type_name("KEY=A,B,...")
      ->allow_extra_args(false);
  command.add_option("--baseline", sweep.baseline, "Add speed-ups over this value of a varied key")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  add_text(command, "--rtl", sweep.rtl, "STAGE,...", "Put RTL in the loop, as for run");
  command.add_flag("--no-check", sweep.no_check, "Do not check against the golden model");
  add_text(command, "--out", sweep.out, "DIR", "Keep the points and results here")->required();
  command.add_option("--jobs", sweep.jobs, "Points to run at once (one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1, 4096).description(""));
  command.add_option("--memory", sweep.gigabytes, "What they may take together (most of the free)")
      ->type_name("GIB")
      ->check(CLI::Range(0.001, 1e6).description(""));
  add_text(command, "--shard", sweep.shard, "I/N", "Run only every Nth point, from the Ith");
  add_dut(command, sweep.dut);
}

void add_options(CLI::App& command, ProbeCommand& probe) {
  add_workload(command, probe.workload)->required();
  add_settings(command, probe.settings);
  add_text(command, "--pixel", probe.pixel, "X,Y", "From the top-left corner")->required();
  command.add_option("--frame", probe.frame, "Of a scene with several, from 0")->type_name("N");
}

void add_options(CLI::App& command, CoreCommand& core) {
  command.add_option("WORKLOAD", core.workloads, "By default the generators and builtin")
      ->type_name("")
      ->check(kNotEmpty);
  add_settings(command, core.settings);
}

void add_options(CLI::App& command, ConfigCommand& config) {
  add_settings(command, config.settings);
  command.add_option("--reference", config.reference, "Print that page of the manual instead")
      ->type_name("")
      ->check(CLI::IsMember({"settings", "statistics"}));
}

// A Command is a struct of options with an `int execute() const`.
template <class Command>
void add_command(CLI::App& app, int& status, const char* name, const char* help) {
  const auto command = std::make_shared<Command>();
  CLI::App& parser = *app.add_subcommand(name, help);
  add_options(parser, *command);
  parser.callback([command, &status] { status = command->execute(); });
}

}  // namespace

int run_command_line(int argc, char** argv) {
  CLI::App app("A cycle-approximate model of a GPU's raster pipeline.", "rastersim");
  app.set_version_flag("--version", "rastersim " RASTERSIM_VERSION);
  app.require_subcommand(0, 1);
  int status = kExitSuccess;
  add_command<RunCommand>(app, status, "run", "Simulate a workload and check the result");
  add_command<SweepCommand>(app, status, "sweep", "Simulate every combination of some settings");
  add_command<VerifyCommand>(app, status, "verify", "Test our RTL, or a unit of your own");
  add_command<ProbeCommand>(app, status, "probe", "Explain what happened at one pixel");
  add_command<CoreCommand>(app, status, "core", "Measure the model's timing against the RTL core");
  add_command<ConfigCommand>(app, status, "config", "Print the settings, as --arch reads them");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "; see --help");
  }
  if (app.get_subcommands().empty()) throw InputError("no command was given; see --help");
  return status;
}

}  // namespace rastersim
