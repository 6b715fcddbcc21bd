// Compiled with Verilator's run-time library, in place of the functions that hooks.h turns off.

#include <cstdarg>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace {

// The error that a unit printed last. Verilator stops the unit right after it.
thread_local std::string last_error;

[[noreturn]] void fail(const char* file, int line, const std::string& reason) {
  const bool located = file != nullptr && *file != '\0';
  throw std::runtime_error((located ? file + (":" + std::to_string(line)) + ": " : "") + reason);
}

}  // namespace

constinit thread_local bool rastersim_unit_quiet = false;

int rastersim_unit_print(const char* format, ...) {
  char* printed = nullptr;
  va_list arguments;
  va_start(arguments, format);
  const int size = vasprintf(&printed, format, arguments);
  va_end(arguments);
  if (size < 0) return size;
  const std::string text = printed;
  std::free(printed);

  const std::size_t error = text.find("Assertion failed");
  if (error == std::string::npos) {
    return rastersim_unit_quiet ? size : std::fputs(text.c_str(), stderr);
  }
  last_error = text.substr(error, text.find('\n', error) - error);
  return size;
}

void vl_stop(const char* file, int line, const char* /*scope*/) {
  const std::string reason = last_error.empty() ? "$stop" : last_error;
  last_error.clear();
  fail(file, line, reason);
}

void vl_finish(const char* file, int line, const char* /*scope*/) { fail(file, line, "$finish"); }

void vl_fatal(const char* file, int line, const char* /*scope*/, const char* message) {
  fail(file, line, message);
}
