#pragma once

#include <gmock/gmock.h>

#include "tests/support/paths.h"

namespace rastersim::test {

using testing::HasSubstr;

// Runs in a scratch folder, where faulty_edge finds its fault and failures leave their waveforms.
class InScratch : public testing::Test {
 protected:
  InScratch() { std::filesystem::current_path(dir.path()); }
  ~InScratch() override {
    std::error_code ignored;
    std::filesystem::current_path(home_, ignored);
  }

  void set_fault(const std::string& name) const { dir.write("fault", name + "\n"); }

  ScratchDir dir;
  std::string faulty = source_dir() / "tests/verify/faulty_edge.sv";

 private:
  std::filesystem::path home_ = std::filesystem::current_path();
};

}  // namespace rastersim::test
