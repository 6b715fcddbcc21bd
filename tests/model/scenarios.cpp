#include "tests/model/scenarios.h"

#include <sstream>

#include "model/pipeline/simulation.h"
#include "model/pipeline/traversal/registry.h"

namespace rastersim::test {
namespace {

Triangles approaching(TrianglePositions triangle, int count) {
  Triangles triangles;
  for (int i = 0; i < count; ++i) {
    for (Position& vertex : triangle) vertex.z = static_cast<float>(count - i) / (count + 1.0F);
    triangles.push_back(triangle);
  }
  return triangles;
}

}  // namespace

SettingTable Scenario::table() {
  SettingTable table;
  format.declare(table);
  declare_machine(table, machine);
  state.declare(table);
  return table;
}

void Scenario::apply(std::string_view assignments) {
  const SettingTable settings = table();
  std::istringstream words{std::string(assignments)};
  for (std::string word; words >> word;) {
    settings.set(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
  }
}

Statistics Scenario::run(const Frame& frame) const {
  return Simulation(format, machine).run(frame);
}

Triangles layers(int count) { return approaching(flat(-100, -100, 3000, -100, -100, 3000), count); }

Triangles specks(int count) { return approaching(flat(1, 1, 2.4F, 1, 1, 2.4F), count); }

Triangles scattered(int count, double reach, const FrameFormat& format, std::uint64_t seed) {
  Random random(seed);
  Triangles triangles(count);
  for (TrianglePositions& triangle : triangles) {
    const double x = random.uniform(0, format.width);
    const double y = random.uniform(0, format.height);
    const double z = random.uniform(0.1, 0.9);
    for (Position& vertex : triangle) {
      vertex = {static_cast<float>(x + random.uniform(-reach, reach)),
                static_cast<float>(y + random.uniform(-reach, reach)),
                static_cast<float>(z + random.uniform(-0.02, 0.02)), 1};
    }
  }
  return triangles;
}

}  // namespace rastersim::test
