#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/core/units.h"

namespace rastersim::verify {

// A block or branch of a source file, or one bit of a signal. Instances share their module's
// points.
struct CodePoint {
  enum class Kind : std::uint8_t { kLine, kToggle };

  std::string file;
  int line;
  int column;
  Kind kind;
  std::string name;  // "if", "else", "block" and so on; or the signal, without its bit.
  int bit = -1;

  std::string text() const;
  auto operator<=>(const CodePoint&) const = default;
};

// Excuses points that no legal input can reach. `files` and `signals` may hold * and ?.
struct Waiver {
  std::vector<std::string> files;
  std::vector<std::string> signals = {};
  std::vector<int> bits = {};  // Empty for all of them.
  std::vector<int> lines = {};
  std::string reason = {};

  bool excuses(const CodePoint& point) const;
};

struct CodeScore {
  Count covered = 0;
  Count waived = 0;
  std::vector<std::string> missed;

  Count total() const { return covered + waived + std::ssize(missed); }
};

struct CodeSummary {
  CodeScore line;
  CodeScore toggle;
  std::vector<Count> waived_by;  // For each waiver.
};

// Verilator's line and toggle counts, merged over runs. A toggle is a rise and a fall of one bit of
// one instance in one run.
class CodeCoverage {
 public:
  // The text that Verilator writes as coverage.dat, with a record for each instance.
  void add_run(const std::string& data);

  CodeSummary summarize(const std::vector<Waiver>& waivers) const;

  // Lines as lines, and each block, branch and toggle as a branch. Waived points are left out.
  std::string lcov(const std::vector<Waiver>& waivers) const;

 private:
  struct Tally {
    Count hits = 0;
    std::string lines;  // That a block spans, as "3-5,8".
  };

  std::map<CodePoint, Tally> points_;
};

}  // namespace rastersim::verify
