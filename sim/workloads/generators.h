#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/settings/workload_settings.h"
#include "sim/workloads/load.h"

// Window-space workloads. All of their triangles are flat in depth and counter-clockwise.
namespace rastersim {

enum class Generator : std::uint8_t { kRandom, kGrid, kLayers };

// From gen:random, gen:grid or gen:layers.
std::optional<Generator> generator_named(std::string_view name);

Load generated_load(Generator generator, const FrameFormat& format,
                    const GeneratorSettings& settings);

// The geometry of each draw.
std::vector<Geometry> generate(Generator generator, const FrameFormat& format,
                               const WorkloadSettings& settings);

}  // namespace rastersim
