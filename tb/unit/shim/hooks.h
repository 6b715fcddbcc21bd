#pragma once

// Comes before Verilator's headers. It keeps a unit from writing to standard output or ending the
// process; runtime.inc defines the replacements.

#define VL_USER_FATAL
#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_PRINTF rastersim_unit_print
#define VL_TIME_CONTEXT

// False while only the clock changes. See skip_settled_inputs() in verilate.cpp.
[[maybe_unused]] static constinit thread_local bool rastersim_inputs_changed = true;

extern constinit thread_local bool rastersim_unit_quiet;
int rastersim_unit_print(const char* format, ...) __attribute__((format(printf, 1, 2)));
