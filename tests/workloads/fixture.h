#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "sim/workloads/model.h"
#include "sim/workloads/workload.h"
#include "tests/support/paths.h"
#include "tests/support/refusal.h"

namespace rastersim::test {

using Sets = std::vector<std::string>;
using Numbers = std::vector<float>;
using testing::ElementsAre;
using testing::HasSubstr;

// A file's text, and a part of the message that refuses it.
using Refusals = std::vector<std::pair<std::string, std::string>>;

// At 64x64, unless `sets` say otherwise.
Settings settings_of(const Sets& sets);
Frame build(const std::string& workload, const Sets& sets = {}, int index = 0);

// x, y, z and w of each corner of each triangle.
Numbers corners_of(const Frame& frame);
std::vector<std::string> draw_names(const Pass& pass);

// What the golden model draws.
struct Picture {
  Count covered = 0;
  Count passed = 0;
  std::vector<int> hits;  // Covered samples, by row, then column.
  std::vector<int> ids;   // The last triangle to pass, or -1.
};
Picture picture_of(const std::string& workload, const Sets& sets = {});

Model model_in(const std::string& path);

// The values' bytes as a little-endian host holds them.
template <class Value>
std::string bytes_of(std::initializer_list<Value> values) {
  return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(Value)};
}

std::string replaced(std::string text, std::string_view from, std::string_view to);

class Files : public testing::Test {
 protected:
  std::string file(const std::string& name, std::string_view bytes) const {
    return dir_.write(name, bytes);
  }
  void expect_refused(const std::string& name, const Refusals& cases, const Sets& sets = {}) const;

  // With other line ends, a byte-order mark, tabs, blank lines and an awkward name.
  void expect_same_however_saved(const std::string& extension, const std::string& text) const;

 private:
  ScratchDir dir_;
};

}  // namespace rastersim::test
