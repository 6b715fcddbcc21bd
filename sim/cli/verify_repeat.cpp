#include <algorithm>
#include <cerrno>

#include "sim/cli/verify_command.h"

namespace rastersim {
namespace {

std::string shell_word(const std::string& word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=.,:/").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? "'\\''" : std::string(1, c);
  return text + "'";
}

}  // namespace

std::string VerifyCommand::repeat(StageId stage, std::uint64_t with_seed) const {
  std::string text = shell_word(program_invocation_name) + " verify";
  const auto add = [&](const char* option, const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      if (!value.empty()) text += option + shell_word(value);
    }
  };
  add(" ", scenes);
  add(" --seed ", {std::to_string(with_seed)});
  add(" --arch ", {settings.arch});
  add(" --size ", {settings.size});
  add(" --set ", settings.sets);
  for (const int count : samples) add(" --samples ", {std::to_string(count)});
  if (stage != dut.stage()) return text + " --rtl " + std::string(stage_name(stage));

  const UserUnit& unit = dut.unit;
  add(" --dut ", unit.files);
  add(" -f ", unit.lists);
  add(" -F ", unit.relative_lists);
  add(" -I ", unit.include_folders);
  add(" -D ", unit.defines);
  add(" -G ", unit.parameters);
  add(" --verilator-flag=", unit.verilator_flags);
  add(" --top ", {unit.top});
  add(" --dut-stage ", {dut.stage_name});
  return text;
}

}  // namespace rastersim
