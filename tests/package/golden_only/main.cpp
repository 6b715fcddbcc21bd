// A user of the golden model alone. It counts the samples of a 6x6 square cut on its diagonal.
#include <iostream>

#include "model/golden/renderer.h"

int main() {
  using namespace rastersim;
  auto square = std::make_shared<Geometry>();
  square->space = Space::kWindow;
  square->positions = {{0, 0, 0, 1}, {6, 0, 0, 1}, {6, 6, 0, 1}, {0, 6, 0, 1}};
  square->triangles = {{0, 1, 2}, {0, 2, 3}};
  const Frame frame{{Pass{.draws = {Draw{.name = "square", .state = {}, .geometry = square}}}}};
  int samples = 0;
  golden::render(frame, {.width = 8, .height = 8}, [&](const golden::Fragment&) { ++samples; });
  std::cout << samples << " samples\n";
}
