#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/paths.h"

// Runs programs as a user does. A suite that runs ours needs add_dependencies(NAME_test rastersim).
namespace rastersim::test {

using Arguments = std::vector<std::string>;

struct Finished {
  int status;  // As a shell gives it: 128 plus the signal, if one ended the program.
  std::string out;
  std::string err;
};

// A running program. It is killed if it is not waited for.
class Child {
 public:
  // The first argument names the program, by its path or on PATH.
  explicit Child(const Arguments& command);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  void signal(int number) const;
  Finished wait();

 private:
  ScratchDir streams_;
  pid_t pid_ = 0;
};

// The built program's path, then the arguments.
Arguments rastersim_command(const Arguments& arguments);

Finished run_rastersim(const Arguments& arguments);

// Expects exit status 2, nothing on standard output, and one line that holds `cause`.
void expect_refusal(const Finished& run, const std::string& cause);

}  // namespace rastersim::test
