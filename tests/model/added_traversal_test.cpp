#include <gmock/gmock.h>

#include "model/pipeline/traversal/registry.h"
#include "model/pipeline/traversal/walk.h"
#include "tests/model/scenarios.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

class OneBox final : public Traversal {
 public:
  explicit OneBox(const Box& box) : box_(box) {}
  void run(Walk& walk) override { walk.emit(box_, false); }

 private:
  Box box_;
};

Statistics run_emitting(const Box& box) {
  add_traversal_policy({"one_box", [box](const FrameFormat&, const Machine&) {
                          return std::make_unique<OneBox>(box);
                        }});
  return Scenario("walker.traversal=one_box").run(layers(1));
}

void expect_refusal(const Box& box, const std::string& reason) {
  isolated([&] {
    EXPECT_THAT([&] { run_emitting(box); },
                testing::ThrowsMessage<CheckFailure>(testing::HasSubstr(reason)));
  });
}

TEST(AddedTraversal, SpendsAStepOnAnEmptyBox) {
  isolated([] {
    const Statistics statistics = run_emitting({16, 8, 3, 16});
    EXPECT_EQ(statistics.funnel.tiles_emitted, 0);
    EXPECT_EQ(statistics.stages().at(StageId::kWalker).busy, 1);
  });
}

TEST(AddedTraversal, IsToldOfABoxThatIsNotInOneTile) {
  expect_refusal({4, 0, 12, 8},
                 "from (4, 0) to (12, 8) for triangle 0, which crosses a tile's side");
  expect_refusal({0, 7, 8, 9}, "crosses a tile's side");
  expect_refusal({-8, 0, 0, 8}, "leaves the frame");
  expect_refusal({0, 512, 8, 520}, "leaves the frame");
}

}  // namespace
}  // namespace rastersim::test
