#include "tb/unit/builder.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <set>
#include <sstream>

#include "model/core/errors.h"
#include "tb/unit/path_alias.h"
#include "tb/unit/process.h"
#include "tb/unit/verilate.h"

namespace rastersim {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// Raise it when a change here, or in verilate(), changes what is built from the same source.
constexpr int kRecipe = 2;

std::function<void(const std::string&)> build_listener;

std::string environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string compiler() {
  const std::string named = environment("RASTERSIM_CXX");
  return named.empty() ? "c++" : named;
}

// A name for what is built from the words, with this shim and these tools.
std::string cache_key(Words words) {
  words.push_back(std::to_string(kRecipe));
  words.push_back(ask_verilator({"--version"}));
  words.push_back(run_process({compiler(), "--version"}).output);
  words.push_back(run_process({compiler(), "-dumpmachine"}).output);
  for (const SourceFile& file : shim_files()) words.push_back(file.text);
  std::string text;
  for (const std::string& word : words) text += std::to_string(word.size()) + ":" + word;
  return std::to_string(std::hash<std::string>{}(text));
}

std::string cache_key(const UnitSource& source) {
  Words words = source.verilator_flags;
  words.insert(words.end(), {source.top, source.depends_on, std::to_string(source.plain_clock)});
  for (const auto& [name, value] : source.parameters) {
    words.insert(words.end(), {name, std::to_string(value)});
  }
  for (const auto& [name, text] : source.files) words.insert(words.end(), {name, text});
  return cache_key(words);
}

// A folder in which one process at a time makes an entry of the cache.
class Workshop {
 public:
  explicit Workshop(const std::string& entry)
      : folder(entry + ".work"),
        lock_(open((entry + ".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666)) {
    if (lock_ < 0 || TEMP_FAILURE_RETRY(flock(lock_, LOCK_EX)) != 0) {
      throw fs::filesystem_error("lock", entry, std::error_code(errno, std::generic_category()));
    }
    fs::remove_all(folder);
    fs::create_directory(folder);
  }
  ~Workshop() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
    close(lock_);
  }
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  fs::path folder;

 private:
  int lock_;
};

// `make` writes the file that it is given. The entry appears whole or not at all.
fs::path cached(const std::string& name, const std::function<void(const fs::path&)>& make) {
  fs::path entry = cache_folder() / name;
  if (fs::exists(entry)) return entry;
  fs::create_directories(entry.parent_path());
  const Workshop workshop(entry);
  if (fs::exists(entry)) return entry;
  make(workshop.folder / name);
  fs::rename(workshop.folder / name, entry);
  return entry;
}

void compile(const VerilatedCode& code, const Words& job, const fs::path& folder) {
  const std::string include = ask_verilator({"--getenv", "VERILATOR_ROOT"}) + "/include";
  Words words{compiler(),
              "-std=gnu++20",
              "-O2",
              "-w",
              "-fPIC",
              "-pthread",
              "-I" + include,
              "-I" + include + "/vltstd",
              "-fvisibility=hidden",
              "-fno-tree-vectorize"};
  words.insert(words.end(), code.defines.begin(), code.defines.end());
  words.insert(words.end(), job.begin(), job.end());
  const ProcessResult result = run_process(words, folder);
  if (result.succeeded) return;
  Words causes = lines_with(result.output, "undefined reference");
  if (causes.empty()) causes = lines_with(result.output, "error");
  throw InputError("the Verilated unit does not compile: " +
                   (causes.empty() ? result.output : causes[0]));
}

// From what verilate() left in `folder`.
void link(const VerilatedCode& code, const fs::path& folder, const fs::path& library) {
  Words runtime_words = code.defines;
  runtime_words.push_back(code.runtime);
  const fs::path runtime =
      cached("runtime-" + cache_key(runtime_words) + ".o", [&](const fs::path& object) {
        compile(code, {"-O1", "-c", "runtime.cpp", "-o", object}, folder);
      });
  Words job{"-shared", "unit.cpp", runtime, "-Wl,-z,defs", "-o", library};
  job.insert(job.end(), code.libraries.begin(), code.libraries.end());
  // Counters and waves make long functions, which take the optimizer far longer than it saves.
  const auto uses = [&](const char* define) {
    return std::ranges::count(code.defines, define) > 0;
  };
  if (uses("-DVM_COVERAGE=1") || uses("-DVM_TRACE=1")) job.emplace_back("-Og");
  compile(code, job, folder);
}

// Gives the sources' real names to all that the compiler will read there, and returns its key.
std::string finish_model(const fs::path& folder, const VerilatedCode& code) {
  std::set<fs::path> files{folder / "unit.cpp", folder / "runtime.cpp"};
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "model")) {
    const fs::path& file = entry.path();
    if (file.extension() == ".cpp" || file.extension() == ".h") files.insert(file);
  }
  Words words = code.defines;
  for (const fs::path& file : files) {
    const std::string text = (std::ostringstream() << std::ifstream(file).rdbuf()).str();
    words.push_back(without_aliases(text, true));
    if (words.back() != text) write_source(folder, {file, words.back()});
  }
  return cache_key(words);
}

const UnitCalls& load(const fs::path& library) {
  void* const handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const entry = handle == nullptr ? nullptr : dlsym(handle, "rastersim_unit");
  if (entry == nullptr) {
    throw InputError(std::string("cannot load ") + dlerror() + "; remove it to build it again");
  }
  return *reinterpret_cast<const UnitCalls* (*)()>(entry)();
}

[[noreturn]] void refuse_cache(const fs::filesystem_error& error) {
  throw InputError("cannot build RTL in " + cache_folder().string() + ": " +
                   error.code().message() + "; RASTERSIM_CACHE names another folder");
}

}  // namespace

fs::path cache_folder() {
  if (const std::string own = environment("RASTERSIM_CACHE"); !own.empty())
    return fs::absolute(own);
  if (const fs::path all = environment("XDG_CACHE_HOME"); all.is_absolute())
    return all / "rastersim";
  const std::string home = environment("HOME");
  if (home.empty()) throw InputError("set HOME or RASTERSIM_CACHE: this RTL has to be built");
  return fs::absolute(home) / ".cache/rastersim";
}

const UnitCalls& build_unit(const UnitSource& source) try {
  return load(cached("unit-" + cache_key(source) + ".so", [&](const fs::path& library) {
    if (build_listener) build_listener(source.top);
    link(verilate(source, "unit", library.parent_path()), library.parent_path(), library);
  }));
} catch (const fs::filesystem_error& error) {
  refuse_cache(error);
}

OutsideUnit build_outside_unit(const UnitSource& source) try {
  fs::create_directories(cache_folder());
  const Workshop workshop(cache_folder() / ("outside-" + cache_key(source)));
  const VerilatedCode code = verilate(source, "unit", workshop.folder);
  const std::string name = "unit-" + finish_model(workshop.folder, code) + ".so";
  const fs::path built = cached(name, [&](const fs::path& library) {
    if (build_listener) build_listener(source.top);
    link(code, workshop.folder, library);
  });
  return {load(built), code.warnings};
} catch (const fs::filesystem_error& error) {
  refuse_cache(error);
}

fs::path rtl_folder() try {
  return cached("rtl-" + cache_key(UnitSource{"", rtl_files()}), [](const fs::path& folder) {
    for (const SourceFile& file : rtl_files()) write_source(folder, file);
  });
} catch (const fs::filesystem_error& error) {
  refuse_cache(error);
}

void on_unit_build(std::function<void(const std::string& top)> listener) {
  build_listener = std::move(listener);
}

}  // namespace rastersim
