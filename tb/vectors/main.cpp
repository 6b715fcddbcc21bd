// Writes a block's inputs, and the golden model's outputs for them, as files for $readmemh.

#include <fmt/format.h>

#include <filesystem>
#include <limits>

#include "tb/tool/block_tool.h"
#include "tb/unit/blocks.h"
#include "tb/unit/files.h"
#include "tb/verify/stimulus/plan.h"

namespace rastersim::verify {
namespace {

constexpr const char* kUsage =
    "usage: rastersim_vectors BLOCK FOLDER [seed=N] [inputs=N] [KEY=VALUE]...";
constexpr const char* kHeading = "// rastersim vectors, version 1. vectors.vh gives the fields.\n";

// A link's ports side by side in one word, the first in the lowest bits.
std::string hex_line(const Link& link, const Beat& beat) {
  std::vector<int> digits;
  int place = 0;
  auto value = beat.begin();
  for (const Port& port : link.ports) {
    for (int index = 0; index < port.count; ++index, ++value) {
      for (int bit = 0; bit < port.width; ++bit, ++place) {
        if (place % 4 == 0) digits.push_back(0);
        digits.back() |= static_cast<int>(*value >> bit & 1) << place % 4;
      }
    }
  }
  return fmt::format("{:x}\n", fmt::join(digits.rbegin(), digits.rend(), ""));
}

// The macros NAME_COUNT, NAME_BITS and NAME_PORTS.
std::string link_macros(const Link& link, const char* name, Count count) {
  std::string ports = fmt::format("  .{}(valid), .{}(ready)", link.valid(), link.ready());
  int place = 0;
  for (const Port& port : link.ports) {
    ports += fmt::format(", \\\n  .{}(word[{} +: {}])", port.name, place, port.width * port.count);
    place += port.width * port.count;
  }
  return fmt::format(
      "`define {0}_COUNT {1}\n`define {0}_BITS {2}\n`define {0}_PORTS(valid, ready, word) "
      "\\\n{3}\n",
      name, count, place, ports);
}

// `most` of the test plan's inputs, evenly spread.
std::vector<Probe> choose_probes(const Block& block, int seed, std::size_t most) {
  std::vector<Probe> all;
  for (const Stimulus& stimulus : test_plan(block, seed)) {
    all.insert(all.end(), stimulus.probes.begin(), stimulus.probes.end());
  }
  std::vector<Probe> chosen(std::min(most, all.size()));
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = all[i * all.size() / chosen.size()];
  return chosen;
}

void write_vectors(const Block& block, const std::vector<Probe>& probes,
                   const std::filesystem::path& folder) {
  std::string inputs = kHeading;
  std::string outputs = kHeading;
  Count output_count = 0;
  for (const Probe& probe : probes) {
    const Transaction transaction = block.transaction(probe);
    inputs += hex_line(block.input, transaction.input);
    for (const Beat& beat : transaction.outputs) outputs += hex_line(block.output, beat);
    output_count += std::ssize(transaction.outputs);
  }
  const UnitSource source = block_source(block.stage, block.links.format, block.machine);
  std::string macros = "`define VECTORS_VERSION 1\n// For " + source.top + " with";
  for (const auto& [name, value] : source.parameters) macros += fmt::format(" {}={}", name, value);
  macros += "\n" + link_macros(block.input, "INPUT", std::ssize(probes)) +
            link_macros(block.output, "OUTPUT", output_count);

  std::filesystem::create_directories(folder);
  write_text(folder / "inputs.hex", inputs);
  write_text(folder / "outputs.hex", outputs);
  write_text(folder / "vectors.vh", macros);
}

}  // namespace
}  // namespace rastersim::verify

int main(int argc, char** argv) {
  using namespace rastersim;
  constexpr int kMost = std::numeric_limits<int>::max();
  int seed = 1;
  int inputs = kMost;
  SettingTable table;
  table.integer("seed", seed, 0, kMost, "Of the random tests.");
  table.integer("inputs", inputs, 1, kMost, "The most inputs to write.");
  return verify::run_block_tool(
      argc, argv, verify::kUsage, table, [&](const verify::Block& block, const std::string& path) {
        verify::write_vectors(block, verify::choose_probes(block, seed, inputs), path);
      });
}
