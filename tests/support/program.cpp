#include "tests/support/program.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

namespace rastersim::test {

Child::Child(const Arguments& command) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  for (const auto& [stream, name] : {std::pair{STDOUT_FILENO, "out"}, {STDERR_FILENO, "err"}}) {
    posix_spawn_file_actions_addopen(&files, stream, (streams_.path() / name).c_str(),
                                     O_WRONLY | O_CREAT, 0600);
  }
  const int error = posix_spawnp(&pid_, words[0], &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
}

Child::~Child() {
  if (pid_ == 0) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Child::signal(int number) const {
  if (pid_ != 0) kill(pid_, number);
}

Finished Child::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
          read_bytes(streams_.path() / "out"), read_bytes(streams_.path() / "err")};
}

Arguments rastersim_command(const Arguments& arguments) {
  Arguments command{build_dir() / "bin/rastersim"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Finished run_rastersim(const Arguments& arguments) {
  return Child(rastersim_command(arguments)).wait();
}

void expect_refusal(const Finished& run, const std::string& cause) {
  EXPECT_EQ(run.status, 2) << run.err;
  EXPECT_EQ(run.out, "");
  EXPECT_EQ(std::ranges::count(run.err, '\n'), 1) << run.err;
  EXPECT_NE(run.err.find(cause), std::string::npos) << run.err << "lacks: " << cause;
}

}  // namespace rastersim::test
