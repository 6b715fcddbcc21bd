#pragma once

#include <array>
#include <csignal>
#include <functional>
#include <thread>

namespace rastersim {

// While it lives, SIGINT, SIGTERM and SIGHUP call `cleanup` on a thread of its own, and then end
// the process as they would have. There may be one at a time, and the process must not fork
// meanwhile.
class InterruptGuard {
 public:
  explicit InterruptGuard(std::function<void()> cleanup);
  ~InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;

 private:
  std::array<struct sigaction, 3> previous_{};
  std::thread watcher_;
};

}  // namespace rastersim
