#pragma once

#include <filesystem>

#include "tb/unit/source.h"

namespace rastersim {

enum class WaveFormat : std::uint8_t { kNone, kFst, kVcd };

// By the file's ending. Throws InputError for another.
WaveFormat wave_format_of(const std::filesystem::path& file);

// What is built into a unit beside its assertions.
struct Instruments {
  bool coverage = false;
  WaveFormat waves = WaveFormat::kNone;
};

// The source with its assertions on, and the instruments.
UnitSource checked(UnitSource source, Instruments instruments = {});

}  // namespace rastersim
