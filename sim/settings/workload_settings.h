#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "model/core/draw_state.h"

namespace rastersim {

using Triple = std::array<double, 3>;

enum class DrawOrder : std::uint8_t { kGiven, kFrontToBack, kBackToFront, kShuffled };
enum class Topology : std::uint8_t { kList, kStrip, kFan };
enum class YAxis : std::uint8_t { kUp, kDown };

// What is left open comes from the workload's own camera, or else from its bounds.
struct CameraSettings {
  std::optional<Triple> eye;
  std::optional<Triple> target;
  std::optional<Triple> up;
  std::optional<double> fov;
  std::optional<double> near;
  std::optional<double> far;
  bool reverse_z = false;

  bool operator==(const CameraSettings&) const = default;
};

struct GeneratorSettings {
  int triangles = 10'000;
  double area = 100;
  double aspect = 1;
  int cell = 8;
  int layers = 4;

  bool operator==(const GeneratorSettings&) const = default;
};

// The settings that shape a workload's frames. A scene file may give any of them too.
struct WorkloadSettings {
  DrawState draw;
  CameraSettings camera;
  GeneratorSettings generator;
  DrawOrder order = DrawOrder::kGiven;
  int seed = 1;
  double clear_depth = 1;
  bool gltf_alpha_modes = false;
  Topology csv_topology = Topology::kList;
  YAxis csv_y_axis = YAxis::kUp;

  void declare(SettingTable& table);
  void validate() const;  // Throws InputError with the keys that conflict.

  bool operator==(const WorkloadSettings&) const = default;
};

}  // namespace rastersim
