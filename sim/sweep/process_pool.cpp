#include "sim/sweep/process_pool.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>
#include <vector>

#include "model/core/errors.h"
#include "sim/sweep/pending_file.h"

namespace rastersim {
namespace {

constexpr int kWaitMilliseconds = 200;

// A child's exit status. None is 0 or 1, which a user's RTL may exit with.
constexpr int kSentOutput = 80;
constexpr int kSentError = 81;
constexpr int kOutOfMemory = 82;

[[noreturn]] void run_child(const ProcessPool::Work& work, std::atomic<double>& share_done,
                            pid_t parent, int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  std::ofstream("/proc/self/oom_score_adj") << 1000;  // Short of memory, lose a job, not the pool.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  int status = kSentOutput;
  std::string output;
  try {
    output = work(share_done);
  } catch (const std::bad_alloc&) {
    status = kOutOfMemory;
  } catch (const std::exception& error) {
    status = kSentError;
    output = error.what();
  }
  std::fflush(stdout);
  _exit(write_all(pipe, output) ? status : 1);
}

}  // namespace

ProcessPool::Child::Child() {
  void* const page =
      mmap(nullptr, sizeof *share_done, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) throw std::bad_alloc();
  share_done = new (page) std::atomic<double>(0);
}

ProcessPool::Child::~Child() {
  if (pid > 0) {
    kill(pid, SIGKILL);
    waitpid(pid, nullptr, 0);
  }
  if (pipe >= 0) close(pipe);
  munmap(share_done, sizeof *share_done);
}

bool ProcessPool::Child::spawn(const Work& work) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return false;
  pipe = ends[0];
  std::signal(SIGCHLD, SIG_DFL);  // If our own parent ignored it, exit statuses would be lost.
  std::fflush(nullptr);
  const pid_t parent = getpid();
  pid = fork();
  if (pid == 0) run_child(work, *share_done, parent, ends[1]);
  close(ends[1]);
  return pid > 0;
}

bool ProcessPool::Child::read_some() {
  std::array<char, 1 << 16> chunk;
  const ssize_t count = TEMP_FAILURE_RETRY(read(pipe, chunk.data(), chunk.size()));
  if (count > 0) output.append(chunk.data(), count);
  return count > 0;
}

ProcessPool::Exit ProcessPool::Child::reap() {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(std::exchange(pid, -1), &status, 0));
  if (WIFSIGNALED(status)) {
    const int signal = WTERMSIG(status);
    if (signal == SIGKILL) return {{}, "killed, perhaps for lack of memory", had_company};
    return {{}, fmt::format("ended by signal {} ({})", signal, strsignal(signal))};
  }
  switch (WEXITSTATUS(status)) {
    case kSentOutput:
      return {std::move(output)};
    case kSentError:
      return {{}, "error: " + output};
    case kOutOfMemory:
      return {{}, "out of memory", had_company};
    default:
      return {{}, fmt::format("exited with status {}", WEXITSTATUS(status))};
  }
}

bool ProcessPool::has_room(Bytes memory) const {
  Bytes left = memory_;
  for (const Child& child : children_) left -= child.memory;
  return idle() || (std::ssize(children_) < jobs_ && memory <= left);
}

bool ProcessPool::start(Bytes memory, const Work& work, std::function<void(Exit)> on_exit) {
  Child& child = children_.emplace_back();
  if (!child.spawn(work)) {
    const std::string reason = std::generic_category().message(errno);
    children_.pop_back();
    if (idle()) throw InputError("cannot start a process: " + reason);
    return false;
  }
  child.memory = memory;
  child.on_exit = std::move(on_exit);
  for (Child& one : children_) one.had_company |= children_.size() > 1;
  return true;
}

void ProcessPool::wait() {
  std::vector<pollfd> pipes;
  for (const Child& child : children_) pipes.push_back({child.pipe, POLLIN, 0});
  if (poll(pipes.data(), pipes.size(), kWaitMilliseconds) <= 0) return;
  auto child = children_.begin();
  for (const pollfd& pipe : pipes) {
    if (pipe.revents == 0 || child->read_some()) {
      ++child;
      continue;
    }
    child->on_exit(child->reap());
    child = children_.erase(child);
  }
}

double ProcessPool::shares_done() const {
  double sum = 0;
  for (const Child& child : children_) sum += *child.share_done;
  return sum;
}

}  // namespace rastersim
