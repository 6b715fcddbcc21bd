#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace rastersim::test {

// Tries to leave each context that a name could be put in. It would only load a local file.
inline const std::string kHostileName =
    "</script><!--\"'><img src=x onerror=console.error(1)>{{data}}&amp;\x01";

// A report as headless Chromium shows it once its script has run. The report's own policy turns any
// request into a console error, so an empty console also means that it asked for nothing.
struct Page {
  explicit Page(const std::filesystem::path& file, const std::string& options = {});

  // The markup of the chart of that name; empty if there is none.
  std::string chart(const std::string& name) const;

  std::vector<std::string> console;
  std::string main;                 // The markup of all that the script drew.
  std::vector<std::string> charts;  // Their names, in order.
};

int occurrences(const std::string& text, const std::string& part);

}  // namespace rastersim::test
