#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/verify/verify_result.h"
#include "tb/verify/failure_text.h"

namespace rastersim::verify {
namespace {

// Any byte that might not be legal XML becomes a question mark.
std::string escaped(const std::string& text) {
  std::string result;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      result += fmt::format("&#{};", static_cast<int>(c));
    } else {
      result += (c >= ' ' && c <= '~') || c == '\n' ? c : '?';
    }
  }
  return result;
}

class Suite {
 public:
  explicit Suite(std::string name) : name_(std::move(name)) {}

  // It failed if `message` is not empty.
  void add(const std::string& test, double seconds, const std::string& message,
           const std::string& details) {
    ++tests_;
    cases_ += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")", name_,
                          escaped(test), seconds);
    if (message.empty()) {
      cases_ += "/>\n";
      return;
    }
    ++failures_;
    cases_ += fmt::format(">\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
                          escaped(message), escaped(details));
  }

  void add_goal(const std::string& goal, const std::vector<std::string>& missed) {
    add(goal, 0, missed.empty() ? "" : fmt::format("{} missed", missed.size()),
        fmt::format("{}", fmt::join(missed, "\n")));
  }

  std::string text() const {
    return fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\">\n{}  </testsuite>\n",
                       name_, tests_, failures_, cases_);
  }

 private:
  std::string name_;
  std::string cases_;
  int tests_ = 0;
  int failures_ = 0;
};

}  // namespace

std::string junit_text(const VerifyResult& result) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"verify\">\n";
  for (const BlockResult& block : result.blocks) {
    Suite suite(block.name);
    for (std::size_t i = 0; i < block.tests.size(); ++i) {
      const TestRecord& test = block.tests[i];
      const bool failed = block.failure && block.failure->test == i;
      suite.add(fmt::format("{}, seed {}", test.name, test.seed), test.seconds,
                failed ? headline(block.failure->first) : "", failed ? failure_text(block) : "");
    }
    text += suite.text();
  }
  if (result.coverage_required) {
    Suite suite("coverage");
    suite.add_goal("functional", result.missed_bins());
    if (result.code) {
      suite.add_goal("line", result.code->line.missed);
      suite.add_goal("toggle", result.code->toggle.missed);
    }
    text += suite.text();
  }
  return text + "</testsuites>\n";
}

}  // namespace rastersim::verify
