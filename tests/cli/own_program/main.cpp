// A user's own main. Its traversal has a setting and a statistic, prints as RTL may, and can be
// told to skip a pixel.
#include <cstdio>

#include "model/pipeline/traversal/registry.h"
#include "model/pipeline/traversal/walk.h"
#include "sim/cli/program.h"

namespace {

using namespace rastersim;

class PixelByPixel final : public Traversal {
 public:
  explicit PixelByPixel(const Machine& machine)
      : skipped_(machine.walker.policy_settings.at("walker.skipped_column")) {}

  void run(Walk& walk) override {
    std::puts("walking");
    const Box& box = walk.region().box;
    for (Pixel y = box.y0; y < box.y1; ++y) {
      for (Pixel x = box.x0; x < box.x1; ++x) {
        if (x != skipped_) walk.emit({x, y, x + 1, y + 1}, false);
      }
    }
    ++walks_;
  }

  void take_counts(std::map<std::string, Count>& counts) override {
    counts["walker.walks"] += std::exchange(walks_, 0);
  }

 private:
  Pixel skipped_;
  Count walks_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  add_traversal_policy({"pixels",
                        [](const FrameFormat&, const Machine& machine) {
                          return std::make_unique<PixelByPixel>(machine);
                        },
                        {{"walker.skipped_column", -1, -1, 100, "A column to leave out."}},
                        {{"walker.walks", "Regions walked."}}});
  return run_program(argc, argv);
}
