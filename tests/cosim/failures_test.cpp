#include <gmock/gmock.h>

#include "model/pipeline/simulation.h"
#include "tb/cosim/cosim.h"
#include "tests/cosim/sources.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::ThrowsMessage;

const FrameFormat kFormat = format_of(64, 64);

UnitSource edge_source() { return block_source(StageId::kEdge, kFormat, {}); }

Statistics run_with_edge(const UnitCalls& calls, const Frame& frame, const Machine& machine = {}) {
  StageOverrides overrides;
  put_in_loop(StageId::kEdge, calls, overrides);
  return Simulation(kFormat, machine, overrides).run(frame);
}

// Our edge unit behind pins of its own, which `Spoil` may change after each evaluation. It shows no
// status outputs.
template <class Spoil>
UnitCalls spoiled_edge() {
  struct Wrapper {
    Unit unit{load_unit(edge_source())};
    std::uint8_t valid = 0;

    void show() { valid = Spoil{}(unit, unit.wire("stamp_valid_o") != 0); }
  };
  return {[](const UnitOptions&, std::vector<Pin>& pins) -> void* {
            auto* const wrapper = new Wrapper;
            for (Pin pin : wrapper->unit.pins()) {
              if (pin.name == "stamp_valid_o") pin.data = &wrapper->valid;
              if (pin.input || pin.name.starts_with("stamp") || pin.name.starts_with("tile")) {
                pins.push_back(pin);
              }
            }
            return wrapper;
          },
          [](void* wrapper) { delete static_cast<Wrapper*>(wrapper); },
          [](void* wrapper) {
            static_cast<Wrapper*>(wrapper)->unit.settle();
            static_cast<Wrapper*>(wrapper)->show();
          },
          [](void* wrapper) {
            static_cast<Wrapper*>(wrapper)->unit.tick();
            static_cast<Wrapper*>(wrapper)->show();
          }};
}

// Its shader pushes back on every stage.
Frame slow_square() { return frame_of({draw_of(rect(0, 0, 64, 64), {.cycles_per_quad = 50})}); }

TEST(WrongUnit, WithInclusiveEdgesFailsAtThePixel) {
  isolated([] {
    const UnitCalls& calls = load_unit(changed(edge_source(), "- SumBits'(bias_q)", ""));
    const Frame frame = frame_of({draw_of({flat(0, 0, 3, 0, 0, 2), flat(8, 4, 10, 4, 8, 6)})});
    EXPECT_THAT([&] { run_with_edge(calls, frame); },
                ThrowsMessage<CheckFailure>(AllOf(ContainsRegex("stage edge .* at cycle 17"),
                                                  HasSubstr("triangle 1, pixel (9, 4)"),
                                                  HasSubstr("is 0x7, and the model has 0x1"))));
  });
}

TEST(WrongUnit, FailsInALaterFrameAtThatFramesCycle) {
  isolated([] {
    const UnitCalls& calls = load_unit(changed(edge_source(), "- SumBits'(bias_q)", ""));
    StageOverrides overrides;
    put_in_loop(StageId::kEdge, calls, overrides);
    Simulation simulation(kFormat, {}, overrides);
    const TrianglePositions without_ties = flat(0, 0, 3, 0, 0, 2);
    const Cycle start = simulation.run(frame_of({draw_of({without_ties})})).cycles;
    const Frame frame = frame_of({draw_of({without_ties, flat(8, 4, 10, 4, 8, 6)})});
    EXPECT_THAT([&] { simulation.run(frame); },
                ThrowsMessage<CheckFailure>(
                    HasSubstr("at cycle 17 (" + std::to_string(start + 17) + " of the run)")));
  });
}

TEST(WrongUnit, ThatNeverAnswersIsAHangWithEachQueuesState) {
  isolated([] {
    const UnitCalls silent = spoiled_edge<decltype([](Unit&, bool) { return false; })>();
    EXPECT_THAT([&] { run_with_edge(silent, slow_square()); },
                ThrowsMessage<Hang>(AllOf(HasSubstr("hang in stage edge"), HasSubstr("triangle 0"),
                                          HasSubstr("setup: holds"), HasSubstr("walker: holds"),
                                          HasSubstr("edge: RTL"), HasSubstr("quad: holds"))));
  });
}

TEST(WrongUnit, ThatWithdrawsAStalledOfferFails) {
  isolated([] {
    const UnitCalls fickle = spoiled_edge<decltype([](Unit& unit, bool valid) {
      return valid && unit.wire("stamp_ready_i") != 0;
    })>();
    EXPECT_THAT([&] { run_with_edge(fickle, slow_square()); },
                ThrowsMessage<CheckFailure>(HasSubstr("withdrew its offer")));
  });
}

TEST(WrongUnit, ThatChangesAStalledOfferFails) {
  isolated([] {
    const UnitCalls forgetful = spoiled_edge<decltype([](Unit& unit, bool valid) {
      if (valid && unit.wire("stamp_ready_i") == 0) {
        *static_cast<std::uint16_t*>(unit.pin("stamp_x_o", kPixelBits).data) = 999;
      }
      return valid;
    })>();
    EXPECT_THAT([&] { run_with_edge(forgetful, slow_square()); },
                ThrowsMessage<CheckFailure>(HasSubstr("stamp_x_o is 999")));
  });
}

TEST(WrongUnit, ThatOffersUnaskedFails) {
  isolated([] {
    const UnitCalls eager = spoiled_edge<decltype([](Unit&, bool) { return true; })>();
    EXPECT_THAT([&] { run_with_edge(eager, slow_square()); },
                ThrowsMessage<CheckFailure>(HasSubstr("no input asked for")));
  });
}

TEST(OtherUnit, WithoutStatusOutputsTakesTheSameCycles) {
  isolated([] {
    Simulation model(kFormat, {});
    const UnitCalls plain = spoiled_edge<decltype([](Unit&, bool valid) { return valid; })>();
    const Statistics actual = run_with_edge(plain, slow_square());
    EXPECT_EQ(actual.cycles, model.run(slow_square()).cycles);
    EXPECT_GT(actual.stages().at(StageId::kEdge).busy, 0);
    EXPECT_GT(actual.stages().at(StageId::kEdge).blocked(), 0);
  });
}

// The machine asks for a latency of 9, and the unit has 3.
TEST(OtherUnit, SetsTheTimingItself) {
  isolated([] {
    Machine machine;
    machine.edge.size.latency += 6;
    Simulation model(kFormat, machine);
    const Frame frame = frame_of({draw_of({flat(0, 0, 4, 0, 0, 4)})});
    const Cycle cycles = run_with_edge(load_unit(edge_source()), frame, machine).cycles;
    EXPECT_EQ(cycles, model.run(frame).cycles - 6);
  });
}

TEST(RtlInTheLoop, WaitsOutAnyStallWithoutAFalseHang) {
  isolated([] {
    Machine machine;
    machine.shader.latency = 1'000'000'000;
    Simulation model(kFormat, machine);
    Simulation rtl(kFormat, machine, rtl_overrides(parse_rtl_stages("all"), kFormat, machine));
    const Cycle cycles = rtl.run(slow_square()).cycles;
    EXPECT_GT(cycles, 4'000'000'000);
    EXPECT_EQ(cycles, model.run(slow_square()).cycles);
  });
}

TEST(RtlInTheLoop, RefusesByKeyWhatTheRtlLacks) {
  const auto expect_refused = [](const char* stages, const char* text, auto change) {
    Machine machine;
    change(machine);
    EXPECT_THAT([&] { rtl_overrides(parse_rtl_stages(stages), kFormat, machine); },
                ThrowsMessage<InputError>(HasSubstr(text)));
  };
  expect_refused("all", "walker.traversal = scanline",
                 [](Machine& m) { m.walker.traversal = "scanline"; });
  expect_refused("walker", "walker.order = morton",
                 [](Machine& m) { m.walker.order = TileOrder::kMorton; });
  expect_refused("walker", "walker.tests_per_cycle = 2",
                 [](Machine& m) { m.walker.tests_per_cycle = 2; });
  expect_refused("edge", "edge.latency = 2", [](Machine& m) { m.edge.size.latency = 2; });
  expect_refused("setup", "setup.latency = 4", [](Machine& m) { m.setup.size.latency = 4; });
  expect_refused("setup", "clip.triangles_per_cycle = 2",
                 [](Machine& m) { m.clip.triangles_per_cycle = 2; });
  expect_refused("setup", "setup.interval = 5000", [](Machine& m) { m.setup.interval = 5000; });
  expect_refused("edge,hiz", "'hiz'", [](Machine&) {});
  EXPECT_THAT(parse_rtl_stages("quad, setup ,quad"),
              testing::ElementsAre(StageId::kSetup, StageId::kQuad));
}

}  // namespace
}  // namespace rastersim::test
