// A step of the build: Verilates a stage of the default machine, for CMake to compile.

#include <cstdio>
#include <exception>

#include "tb/unit/blocks.h"
#include "tb/unit/instruments.h"
#include "tb/unit/verilate.h"

int main(int argc, char** argv) try {
  using namespace rastersim;
  const std::string name = argc == 3 ? argv[1] : "";
  const std::optional<StageId> stage = find_rtl_stage(name.substr(name.find('_') + 1));
  if (!stage) throw std::invalid_argument("usage: prebuild [checked_]STAGE FOLDER");
  const UnitSource source = block_source(*stage, {}, {});
  verilate(name.starts_with("checked_") ? checked(source) : source, name, argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
