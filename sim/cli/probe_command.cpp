#include "sim/cli/probe_command.h"

#include <charconv>
#include <iostream>

#include "model/core/errors.h"
#include "sim/cli/exit_status.h"
#include "sim/cli/load_workload.h"
#include "sim/cli/stdout_guard.h"
#include "sim/probe/probe.h"
#include "sim/settings/input_file.h"

namespace rastersim {
namespace {

std::pair<Pixel, Pixel> parse_pixel(std::string_view text, const FrameFormat& format) {
  const auto coordinate = [](std::string_view digits) {
    Pixel value = -1;
    const char* const first = digits.data();
    const char* const last = first + digits.size();
    return std::from_chars(first, last, value).ptr == last ? value : -1;
  };
  const std::size_t comma = text.find(',');
  const Pixel x = coordinate(trim(text.substr(0, comma)));
  const Pixel y = comma == text.npos ? -1 : coordinate(trim(text.substr(comma + 1)));
  if (!format.box().contains(x, y)) {
    throw InputError(fmt::format("--pixel must be X,Y from 0,0 to {},{}, not {}", format.width - 1,
                                 format.height - 1, quote(text)));
  }
  return {x, y};
}

}  // namespace

int ProbeCommand::execute() const {
  const Settings resolved = resolve_settings(settings);
  const auto [x, y] = parse_pixel(pixel, resolved.format);
  const Workload loaded = load_workload(workload);
  if (frame < 0 || frame >= loaded.frame_count()) {
    throw InputError(
        fmt::format("--frame must be from 0 to {}, not {}", loaded.frame_count() - 1, frame));
  }
  PixelReport report;
  {
    const StdoutGuard guard;
    report = probe_pixel(loaded.frame(resolved, frame), resolved.format, resolved.machine, x, y);
  }
  std::cout << report.text;
  if (report.agrees) return kExitSuccess;
  throw CheckFailure("the pipeline and the golden model differ at this pixel");
}

}  // namespace rastersim
