#include "sim/trace/trace_file.h"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

#include "model/core/errors.h"
#include "sim/settings/output_file.h"
#include "sim/trace/trace_json.h"

namespace rastersim {
namespace {

[[noreturn]] void refuse(const std::filesystem::path& path, std::string_view cause) {
  throw InputError(fmt::format("cannot write the trace to {}: {}", path.string(), cause));
}

}  // namespace

void check_trace_path(const std::filesystem::path& path) {
  expect_writable(path);
  std::error_code ignored;
  if (!is_regular_file(path, ignored) || is_empty(path, ignored)) return;

  std::string head(kTraceHead.size(), '\0');
  std::ifstream(path).read(head.data(), std::ssize(head));
  if (head != kTraceHead) refuse(path, "that would replace a file that is not a trace");
}

void save_trace(const std::filesystem::path& path, const Trace& trace) {
  check_trace_path(path);
  std::ofstream file(path);
  write_trace_json(file, trace);
  file.close();
  if (!file) refuse(path, std::strerror(errno));
}

}  // namespace rastersim
