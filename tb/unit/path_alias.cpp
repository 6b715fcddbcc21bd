#include "tb/unit/path_alias.h"

#include <iomanip>
#include <map>
#include <sstream>

#include "tb/unit/cache.h"

namespace rastersim {
namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> real_paths;

std::string escaped(const std::string& text) {
  const std::string literal = (std::ostringstream() << std::quoted(text)).str();
  return literal.substr(1, literal.size() - 2);
}

}  // namespace

// A file is reached through a link to its folder if that will do, so that its neighbours are found.
fs::path alias_of(const fs::path& path) {
  const auto has_space = [](const std::string& text) { return text.find(' ') != text.npos; };
  if (!has_space(path)) return path;
  if (!has_space(path.filename())) return alias_of(path.parent_path()) / path.filename();
  fs::path link = cache_folder() / ("link-" + std::to_string(fs::hash_value(path)) + ".ln");
  std::error_code error;  // It may be there already. Without it, only the names suffer.
  fs::create_directories(cache_folder(), error);
  fs::create_symlink(path, link, error);
  if (fs::read_symlink(link, error) != path) return path;
  real_paths[link] = path;
  return link;
}

std::string without_aliases(std::string text, bool in_cpp) {
  for (const auto& [link, path] : real_paths) {
    const std::string real = in_cpp ? escaped(path) : path;
    std::string restored;
    std::size_t done = 0;
    for (std::size_t at = 0; (at = text.find(link, done)) != text.npos; done = at + link.size()) {
      restored.append(text, done, at - done).append(real);
    }
    text = restored.append(text, done);
  }
  return text;
}

}  // namespace rastersim
