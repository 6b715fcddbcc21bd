#include "sim/cli/progress_line.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

namespace rastersim {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine(std::string label)
    : label_(std::move(label)), terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs(kEraseLine, stderr);
}

void ProgressLine::show(double share_done) {
  if (!terminal_ || share_done <= 0) return;
  const Clock::time_point now = Clock::now();
  if (now < next_) return;
  next_ = now + std::chrono::milliseconds(200);
  shown_ = true;
  const double left = std::chrono::duration<double>(now - start_).count() * (1 / share_done - 1);
  const std::string line =
      fmt::format("{}{}: {:.0f}%, about {:.0f} s left", kEraseLine, label_, 100 * share_done, left);
  std::fputs(line.c_str(), stderr);
}

}  // namespace rastersim
