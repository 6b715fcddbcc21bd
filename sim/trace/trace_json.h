#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "sim/trace/trace.h"

namespace rastersim {

// How every trace starts.
inline constexpr std::string_view kTraceHead = R"({"otherData":{"generator":"rastersim",)";

// What the trace holds, in a line.
std::string describe(const Trace& trace);

// In the Trace Event Format, with a microsecond for each cycle.
void write_trace_json(std::ostream& out, const Trace& trace);

}  // namespace rastersim
