#include "tb/unit/unit.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "model/core/errors.h"
#include "tb/unit/files.h"

namespace rastersim {

Unit::Unit(const UnitCalls& calls, const UnitOptions& options)
    : calls_(calls), instance_(calls.create(options, pins_)) {}

void Unit::reset() {
  std::uint8_t& running = wire("rst_ni");
  running = 0;
  for (int cycle = 0; cycle < kResetCycles; ++cycle) {
    settle();
    tick();
  }
  running = 1;
}

std::string Unit::coverage() const {
  std::string file = std::filesystem::temp_directory_path() / "rastersim-coverage-XXXXXX";
  const int descriptor = mkstemp(file.data());
  if (descriptor < 0) throw InputError("cannot write " + file);
  close(descriptor);
  calls_.write_coverage(instance_, file.c_str());
  std::string text = read_text(file);
  std::filesystem::remove(file);
  return text;
}

const Pin* Unit::find(std::string_view name) const {
  const auto found = std::ranges::find(pins_, name, &Pin::name);
  return found == pins_.end() ? nullptr : &*found;
}

const Pin& Unit::pin(const std::string& name, int bits) const {
  const bool input = name.ends_with('i');
  const Pin* const found = find(name);
  if (found == nullptr) {
    throw InputError(std::string("the unit has no ") + (input ? "input " : "output ") + name);
  }
  if (found->input != input) {
    throw InputError("the unit's port " + name + " must be an " + (input ? "input" : "output"));
  }
  if (bits == 0 ? found->bits > 64 : found->bits != bits) {
    throw InputError("the unit's port " + name + " has " + std::to_string(found->bits) +
                     " bits, and must have " + (bits == 0 ? "at most 64" : std::to_string(bits)));
  }
  return *found;
}

void Unit::fail(const std::exception& error) { throw CheckFailure(error.what()); }

}  // namespace rastersim
