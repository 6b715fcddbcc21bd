#pragma once

#include <sys/types.h>

#include "tests/bench/runner.h"

namespace rastersim::bench {

// A child process that holds one runner, since SystemC elaborates only once. It works only while
// `measure` waits for it.
class Worker {
 public:
  explicit Worker(const std::function<Runner()>& make);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  // Throws what the child threw: an InputError, or else a CheckFailure.
  Measurement measure() const;

 private:
  pid_t child_;
  int socket_;
};

}  // namespace rastersim::bench
