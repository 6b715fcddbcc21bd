#include "sim/cli/program.h"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sysc/kernel/sc_externs.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "model/core/errors.h"
#include "sim/cli/command_line.h"
#include "sim/cli/exit_status.h"
#include "sim/settings/input_file.h"
#include "tb/unit/builder.h"

namespace rastersim {
namespace {

int run_and_report(int argc, char** argv) {
  try {
    const int status = run_command_line(argc, argv);
    if (!std::cout.flush()) throw InputError("cannot write to standard output");
    return status;
  } catch (const InputError& error) {
    spdlog::error("{}", one_line(error.what()));
    return kExitBadInput;
  } catch (const std::bad_alloc&) {
    spdlog::error("there is not enough memory for this workload at this frame size");
    return kExitBadInput;
  } catch (const std::exception& error) {
    spdlog::error("{}", error.what());
    return kExitFailed;
  }
}

}  // namespace

int run_program(int argc, char** argv) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then a write error like any other.
  spdlog::set_default_logger(spdlog::stderr_color_mt("rastersim"));
  spdlog::set_pattern("%n: %^%l%$: %v");
  on_unit_build([](const std::string& top) { spdlog::info("compiling {}, for the cache", top); });
  return sc_core::sc_elab_and_sim(argc, argv);
}

}  // namespace rastersim

int sc_main(int argc, char** argv) { return rastersim::run_and_report(argc, argv); }
