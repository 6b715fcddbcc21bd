#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "sim/trace/trace.h"

namespace rastersim {

// How every trace starts. The events come first, since older Perfettos stop at a key they do not
// know.
inline constexpr std::string_view kTraceHead =
    R"({"traceEvents":[{"ph":"M","name":"process_name","pid":1,"args":{"name":"rastersim)";

// What the trace holds, in a line.
std::string describe(const Trace& trace);

// In the Trace Event Format, with a microsecond for each cycle.
void write_trace_json(std::ostream& out, const Trace& trace);

}  // namespace rastersim
