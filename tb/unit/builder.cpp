#include "tb/unit/builder.h"

#include <dlfcn.h>

#include <algorithm>
#include <set>

#include "model/core/errors.h"
#include "tb/unit/cache.h"
#include "tb/unit/files.h"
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
  words.insert(words.end(), {source.top, std::to_string(source.plain_clock)});
  for (const auto& [name, value] : source.parameters) {
    words.insert(words.end(), {name, std::to_string(value)});
  }
  for (const auto& [name, text] : source.files) words.insert(words.end(), {name, text});
  return cache_key(words);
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
    const std::string text = read_text(file);
    words.push_back(without_aliases(text, true));
    if (words.back() != text) write_text(file, words.back());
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

}  // namespace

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
    fs::create_directory(folder);
    for (const SourceFile& file : rtl_files()) write_text(folder / file.name, file.text);
  });
} catch (const fs::filesystem_error& error) {
  refuse_cache(error);
}

void on_unit_build(std::function<void(const std::string& top)> listener) {
  build_listener = std::move(listener);
}

}  // namespace rastersim
