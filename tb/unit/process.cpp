#include "tb/unit/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "model/core/errors.h"

namespace rastersim {

ProcessResult run_process(const std::vector<std::string>& arguments,
                          const std::filesystem::path& folder) {
  const auto refuse = [&](int error) {
    throw InputError("cannot run " + arguments[0] + ": " + std::strerror(error));
  };
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    argv[i] = const_cast<char*>(arguments[i].c_str());
  }
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) refuse(errno);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::string output;
  std::array<char, 4096> block{};
  while (const ssize_t size = TEMP_FAILURE_RETRY(read(ends[0], block.data(), block.size()))) {
    if (size < 0) break;
    output.append(block.data(), size);
  }
  close(ends[0]);
  if (error != 0) refuse(error);

  int status = -1;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return {status == 0, output};
}

std::string environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<std::string> lines_with(const std::string& output, const std::string& word) {
  std::vector<std::string> lines;
  std::istringstream in(output);
  for (std::string line; std::getline(in, line);) {
    if (line.find(word) != line.npos) lines.push_back(line);
  }
  return lines;
}

}  // namespace rastersim
