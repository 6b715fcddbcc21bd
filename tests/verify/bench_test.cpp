#include "model/core/errors.h"
#include "tb/unit/user_unit.h"
#include "tb/verify/link_ports.h"
#include "tb/verify/our_units.h"
#include "tb/verify/stimulus/plan.h"
#include "tests/verify/fixture.h"

namespace rastersim::test {
namespace {

using verify::Campaign;
using verify::Finding;
using Kind = verify::Failure::Kind;

class Bench : public InScratch {
 protected:
  std::optional<Finding> finding_of(const std::string& fault) {
    set_fault(fault);
    Campaign campaign(verify::make_block(StageId::kEdge), [&](Instruments) { return calls_; },
                      {.patience = 500});
    campaign.run_seed(1);
    return campaign.finding();
  }

  Finding caught(const std::string& fault, Kind kind, const std::string& message) {
    SCOPED_TRACE(fault);
    Finding finding = finding_of(fault).value();
    EXPECT_EQ(finding.first.kind, kind);
    EXPECT_EQ(finding.shrunk.kind, kind);
    EXPECT_THAT(finding.first.message, HasSubstr(message));
    return finding;
  }

 private:
  UnitCalls calls_ =
      build_user_unit({"faulty_edge", {faulty}}, block_source(StageId::kEdge, {}, {}), {}).calls;
};

TEST_F(Bench, CatchesEachFaultAndShrinksItsInput) {
  EXPECT_FALSE(finding_of("none"));

  const verify::Stimulus tie = caught("inclusive", Kind::kMismatch, "is wrong").smallest;
  ASSERT_EQ(tie.probes.size(), 1);
  EXPECT_EQ(tie.probes[0].box, (Box{0, 0, 1, 1}));
  EXPECT_EQ(tie.probes[0].traffic, verify::Traffic{});
  EXPECT_EQ(caught("narrow", Kind::kMismatch, "is wrong").smallest.probes.size(), 1);

  const Finding lost = finding_of("no_stall").value();
  ASSERT_EQ(lost.smallest.probes.size(), 1);
  EXPECT_NE(lost.smallest.probes[0].traffic, verify::Traffic{});

  EXPECT_NE(caught("no_reset", Kind::kMismatch, "is wrong").smallest.noise, 0);
  EXPECT_GT(finding_of("one_reset").value().smallest.probes[0].traffic.reset_after, 0);
  EXPECT_THAT(caught("extra", Kind::kMismatch, "is wrong").smallest.probes, testing::SizeIs(1));
  caught("peeks", Kind::kProtocol, "stamp_valid_o depends on stamp_ready_i");
  caught("frozen", Kind::kProtocol, "frozen_o");
  caught("silent", Kind::kHang, "does not raise stamp_valid_o");
  caught("finish", Kind::kStopped, "$finish");
  caught("asserts", Kind::kStopped, "FewStamps_A");
}

// Stalls the output until the unit refuses an offer, and then breaks the handshake.
void break_offer(StageId stage, const std::function<void(const Unit&, const verify::Link&)>& how) {
  const auto block = verify::make_block(stage);
  const verify::Test test(*block, verify::directed_stimulus(*block));
  Unit unit(verify::our_unit(stage)({}));
  const verify::LinkPorts in(unit, block->input);
  unit.reset();
  in.write(test.transactions[0].input);
  in.valid = 1;
  for (int cycle = 0; cycle < 100; ++cycle) {
    unit.settle();
    unit.tick();
  }
  how(unit, block->input);
  unit.settle();
  unit.tick();
}

TEST(Assertions, FireInEveryBlockWhenAnOfferIsWithdrawnOrChanged) {
  using verify::Link;
  const auto fires = [](const char* name) {
    return testing::ThrowsMessage<CheckFailure>(HasSubstr(name));
  };
  const auto withdraw = [](const Unit& unit, const Link& link) { unit.wire(link.valid()) = 0; };
  const auto change = [](const Unit& unit, const Link& link) {
    Field(unit, link.name + "_tag_i", kTagBits).write(77);
  };
  for (const StageId stage : kRtlStages) {
    EXPECT_NO_THROW(break_offer(stage, [](const Unit&, const Link&) {}));
    EXPECT_THAT([&] { break_offer(stage, withdraw); }, fires("OfferStays_A"));
    EXPECT_THAT([&] { break_offer(stage, change); }, fires("OfferIsStable_A"));
  }
}

}  // namespace
}  // namespace rastersim::test
