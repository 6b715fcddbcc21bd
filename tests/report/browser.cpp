#include "tests/report/browser.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <sstream>

#include "tests/support/program.h"

namespace rastersim::test {
namespace {

std::string between(const std::string& text, const std::string& open, const std::string& close,
                    std::size_t from = 0) {
  std::size_t start = text.find(open, from);
  if (start == text.npos) return {};
  start += open.size();
  return text.substr(start, text.find(close, start) - start);
}

// Base64 can spell anything.
std::string without_pictures(std::string markup) {
  for (std::size_t at = 0; (at = markup.find("data:image", at)) != markup.npos;) {
    markup.erase(at, markup.find('"', at) - at);
  }
  return markup;
}

}  // namespace

Page::Page(const std::filesystem::path& file, const std::string& options) {
  const ScratchDir profile;
  const char* const browser = std::getenv("CHROMIUM");
  Arguments command{browser != nullptr ? browser : "chromium",
                    "--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--host-resolver-rules=MAP * ~NOTFOUND",
                    "--user-data-dir=" + profile.path().string(),
                    "--enable-logging=stderr",
                    "--dump-dom",
                    "file://" + file.string() + "#" + options};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  const Finished finished = Child(command).wait();
  EXPECT_EQ(finished.status, 0) << finished.err;

  std::istringstream log(finished.err);
  for (std::string line; std::getline(log, line);) {
    if (line.find(":CONSOLE") != line.npos) console.push_back(line);
  }
  main = between(finished.out, "</noscript>", "</main>");
  for (std::size_t at = 0; (at = main.find("<figure id=", at)) != main.npos; ++at) {
    charts.push_back(between(main, "\"", "\"", at));
  }
  for (const char* fault : {"NaN", "undefined", "Infinity", "<img", "<script"}) {
    EXPECT_EQ(without_pictures(main).find(fault), main.npos) << fault;
  }
}

std::string Page::chart(const std::string& name) const {
  return between(main, "<figure id=\"" + name + "\">", "</figure>");
}

int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != text.npos; ++at) ++count;
  return count;
}

}  // namespace rastersim::test
