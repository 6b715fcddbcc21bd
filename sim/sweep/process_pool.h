#pragma once

#include <sys/types.h>

#include <atomic>
#include <functional>
#include <list>
#include <string>

#include "sim/run/host.h"

namespace rastersim {

// Runs jobs in forked processes, which see all that the parent had loaded and die with it. What
// they print goes to standard error. The parent must have one thread.
class ProcessPool {
 public:
  // Runs in the child, and returns the bytes to send back. It may say how far it is, from 0 to 1.
  using Work = std::function<std::string(std::atomic<double>& share_done)>;

  struct Exit {
    std::string output;
    std::string failure = {};  // Why there is no output; empty if there is.
    bool crowded_out = false;  // It was killed or ran out of memory while others ran too.
  };

  ProcessPool(int jobs, Bytes memory) : jobs_(jobs), memory_(memory) {}

  bool idle() const { return children_.empty(); }

  // Always true when idle, so a job that is larger than the memory still runs, alone.
  bool has_room(Bytes memory) const;

  // False if the system has no process to spare now; throws InputError if that is so when idle.
  bool start(Bytes memory, const Work& work, std::function<void(Exit)> on_exit);

  // Waits for a moment at most, and calls `on_exit` for the jobs that have ended.
  void wait();

  double shares_done() const;  // The sum over the running jobs.

 private:
  struct Child {
    Child();
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    bool spawn(const Work& work);
    bool read_some();  // False at the end.
    Exit reap();

    std::atomic<double>* share_done;  // In memory that both processes see.
    pid_t pid = -1;
    int pipe = -1;
    Bytes memory = 0;
    bool had_company = false;
    std::string output;
    std::function<void(Exit)> on_exit;
  };

  int jobs_;
  Bytes memory_;
  std::list<Child> children_;
};

}  // namespace rastersim
