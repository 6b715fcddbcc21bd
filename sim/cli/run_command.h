#pragma once

#include <string>

#include "sim/cli/rtl_loop.h"
#include "sim/settings/settings.h"
#include "sim/trace/trace_request.h"

namespace rastersim {

struct RunCommand {
  std::string workload;
  SettingsRequest settings;
  RtlRequest rtl;
  bool no_check = false;
  std::string out;
  bool dump = false;
  bool json = false;
  TraceRequest trace;

  int execute() const;
};

}  // namespace rastersim
