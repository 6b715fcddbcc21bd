#pragma once

#include <unistd.h>

#include <cstdio>
#include <iostream>

namespace rastersim {

// While it lives, whatever is printed to standard output goes to standard error: the $display of a
// user's RTL, and SystemC's reports.
class StdoutGuard {
 public:
  StdoutGuard() { point_stdout_at(STDERR_FILENO); }
  ~StdoutGuard() {
    point_stdout_at(saved_);
    close(saved_);
  }
  StdoutGuard(const StdoutGuard&) = delete;
  StdoutGuard& operator=(const StdoutGuard&) = delete;

 private:
  static void point_stdout_at(int descriptor) {
    std::cout.flush();
    std::fflush(stdout);
    dup2(descriptor, STDOUT_FILENO);
  }

  int saved_ = dup(STDOUT_FILENO);
};

}  // namespace rastersim
