#include "tb/unit/instruments.h"

#include "model/core/errors.h"

namespace rastersim {

WaveFormat wave_format_of(const std::filesystem::path& file) {
  if (file.extension() == ".fst") return WaveFormat::kFst;
  if (file.extension() == ".vcd") return WaveFormat::kVcd;
  throw InputError("a waveform's name ends in .fst or .vcd, and " + file.string() + " does not");
}

// By default Verilator leaves out any signal of more than 256 bits. Toggles stop at 1024, which
// takes in every port and leaves out the storage of deep queues: each bit costs compile time.
UnitSource checked(UnitSource source, Instruments instruments) {
  std::vector<std::string> flags{"--assert"};
  if (instruments.coverage) {
    // The clock's toggles are counted with the logic behind the inputs.
    source.plain_clock = false;
    flags.insert(flags.end(), {"--coverage-line", "--coverage-toggle", "--coverage-max-width",
                               "1024", "--output-split-cfuncs", "500"});
  }
  if (instruments.waves != WaveFormat::kNone) {
    flags.insert(flags.end(), {instruments.waves == WaveFormat::kFst ? "--trace-fst" : "--trace",
                               "--trace-structs", "--trace-max-width", "8192"});
  }
  source.verilator_flags.insert(source.verilator_flags.begin(), flags.begin(), flags.end());
  return source;
}

}  // namespace rastersim
