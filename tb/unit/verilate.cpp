#include "tb/unit/verilate.h"

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "tb/unit/files.h"
#include "tb/unit/path_alias.h"
#include "tb/unit/process.h"

namespace rastersim {
namespace {

namespace fs = std::filesystem;

// 5.006 has mis-simulated raster RTL with its data-flow optimizer on. This one has been tested.
constexpr double kFirstSoundOptimizer = 5.052;

// Assertions are off unless a source asks for them, in every release.
constexpr double kFirstAssertingByDefault = 5.038;

// The default is verilator_bin because `verilator` is a script that starts it through a shell.
std::string verilator_program() {
  const std::string named = environment("RASTERSIM_VERILATOR");
  if (named.empty()) return "verilator_bin";
  return fs::path(named).has_parent_path() ? fs::absolute(named).string() : named;
}

std::vector<std::string> command(const UnitSource& source, const std::string& model,
                                 const fs::path& folder) {
  std::vector<std::string> words{verilator_program(), "--cc",       "-O3",  "--Mdir",
                                 folder / "model",    "--prefix",   model,  "-Wno-fatal",
                                 "--no-timing",       "--x-assign", "fast", "--top-module",
                                 source.top};
  std::string product;
  double version = 0;
  std::istringstream(ask_verilator({"--version"})) >> product >> version;
  if (version < kFirstSoundOptimizer) words.emplace_back("-fno-dfg");
  if (version >= kFirstAssertingByDefault) words.emplace_back("--no-assert");
  for (const auto& [key, value] : source.parameters) {
    words.push_back("-G" + key + "=" + std::to_string(value));
  }
  words.insert(words.end(), source.verilator_flags.begin(), source.verilator_flags.end());
  for (const SourceFile& file : source.files) words.push_back(file.name);
  return words;
}

// From the model's header, whose lines for ports read like `VL_IN16(&name,msb,lsb);`.
std::string pin_list(const fs::path& header) {
  std::string list;
  std::ifstream in(header);
  for (std::string line; std::getline(in, line);) {
    std::ranges::replace_if(line, [](char c) { return c == '(' || c == '&' || c == ','; }, ' ');
    std::string kind;
    std::string name;
    int high = 0;
    int low = 0;
    if (!(std::istringstream(line) >> kind >> name >> high >> low)) continue;
    if (!kind.starts_with("VL_IN") && !kind.starts_with("VL_OUT")) continue;
    const char* const input = kind.starts_with("VL_IN") ? "true" : "false";
    list += (std::ostringstream() << "    {\"" << name << "\", " << input << ", " << high - low + 1
                                  << ", &top." << name << "},\n")
                .str();
  }
  if (list.find("\"clk_i\", true, 1,") == std::string::npos) {
    throw InputError("the unit has no input clk_i of one bit");
  }
  return list;
}

// Verilator 5.006 runs all the logic behind the inputs again at each change of the clock, which is
// a tenth of a co-simulation's time. This makes it wait for a change of another input. Where a
// release words its trigger otherwise, the model stays as it is.
void skip_settled_inputs(const fs::path& folder) {
  const std::string trigger = "(0U == vlSelf->__VicoIterCount)";
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    std::string text = read_text(entry.path());
    const std::size_t at = text.find(trigger);
    if (at == std::string::npos) continue;
    write_text(entry.path(), text.insert(at, "rastersim_inputs_changed && "));
  }
}

std::string unit_text(const fs::path& folder, const std::string& name, const std::string& model) {
  std::set<std::string> parts;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "model")) {
    if (entry.path().extension() == ".cpp") parts.insert(entry.path().filename());
  }
  std::string text = "#include \"hooks.h\"\n#include \"calls.h\"\n";
  for (const std::string& part : parts) text += "#include \"model/" + part + "\"\n";
  return text + "using Top = " + model + ";\n#define UNIT_ENTRY rastersim_" + name +
         "\nstatic std::vector<rastersim::Pin> list_pins(Top& top) {\n  return {\n" +
         pin_list(folder / "model" / (model + ".h")) + "  };\n}\n#include \"shim.inc\"\n";
}

// Newer releases leave LZ4 to the system.
std::vector<std::string> fst_libraries() {
  const fs::path root = ask_verilator({"--getenv", "VERILATOR_ROOT"});
  if (fs::exists(root / "include/gtkwave/lz4.c")) return {"-lz"};
  return {"-lz", "-llz4"};
}

// From the makefile that says which features, and which files of the run-time library, are used.
VerilatedCode read_needs(const fs::path& makefile) {
  VerilatedCode code{{"-DVM_SC=0"}, "#include \"hooks.h\"\n"};
  std::ifstream in(makefile);
  for (std::string line; std::getline(in, line);) {
    std::string first;
    std::string second;
    std::string third;
    std::istringstream(line) >> first >> second >> third;
    if (first.starts_with("VM_") && second == "=") {
      code.defines.push_back(("-D" + first + "=").append(third));
    }
    if (first.starts_with("verilated")) code.runtime += "#include \"" + first + ".cpp\"\n";
  }
  code.runtime += "#include \"runtime.inc\"\n";
  if (code.runtime.find("verilated_fst") != std::string::npos) code.libraries = fst_libraries();
  return code;
}

std::string error_summary(const std::string& output) {
  std::vector<std::string> errors = lines_with(output, "%Error");
  std::erase_if(errors, [](auto& line) { return line.find(": Exiting due to") != line.npos; });
  if (errors.empty()) return output;
  const std::size_t others = errors.size() - 1;
  return errors[0].substr(errors[0].find(' ') + 1) +
         (others == 0 ? "" : " (and " + std::to_string(others) + " more)");
}

}  // namespace

VerilatorError::VerilatorError(const std::string& top, std::string printed)
    : InputError("Verilator cannot build " + top + ": " + error_summary(printed)),
      output(std::move(printed)) {}

std::string ask_verilator(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), verilator_program());
  const std::string output = run_process(arguments).output;
  return output.substr(0, output.find('\n'));
}

VerilatedCode verilate(const UnitSource& source, const std::string& name, const fs::path& folder) {
  const std::string model = "V" + name;
  fs::create_directories(folder);
  fs::remove_all(folder / "model");
  for (const SourceFile& file : source.files) write_text(folder / file.name, file.text);
  for (const SourceFile& file : shim_files()) write_text(folder / file.name, file.text);
  const ProcessResult result = run_process(command(source, model, fs::absolute(folder)),
                                           source.files.empty() ? "." : folder);
  const std::string output = without_aliases(result.output);
  if (!result.succeeded) throw VerilatorError(source.top, output);
  if (source.plain_clock) skip_settled_inputs(folder / "model");
  VerilatedCode code = read_needs(folder / "model" / (model + "_classes.mk"));
  code.warnings = lines_with(output, "%Warning");
  write_text(folder / "unit.cpp", unit_text(folder, name, model));
  write_text(folder / "runtime.cpp", code.runtime);
  return code;
}

}  // namespace rastersim
