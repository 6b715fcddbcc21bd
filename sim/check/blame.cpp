#include "sim/check/blame.h"

#include <fmt/core.h>

namespace rastersim {
namespace {

using Decision = PixelHistory::Decision;
using Handoffs = std::vector<Handoff>;

std::string expected_text(const std::vector<GoldenSample>& golden, DepthFormat format) {
  std::string text;
  for (const GoldenSample& sample : golden) {
    constexpr std::array kOutcomes{"passed", "failed", "was discarded"};
    text +=
        fmt::format("{}{} with depth {}", text.empty() ? "" : ", then ",
                    kOutcomes[static_cast<int>(sample.outcome)], depth_text(sample.depth, format));
  }
  return text.empty() ? "not covered" : text;
}

std::string actual_text(const std::vector<Decision>& decisions, DepthFormat format) {
  std::string text;
  for (const Decision& decision : decisions) {
    text += fmt::format("{}{} with depth {}", text.empty() ? "" : ", then ",
                        decision.passed ? "passed" : "did not pass",
                        depth_text(decision.depth, format));
  }
  return text;
}

Count arrivals(const Handoffs& handoffs, StageId stage) {
  return std::ranges::count(handoffs, stage, &Handoff::receiver);
}

// The furthest stage that was given the pixel, for a sample that never reached the depth test.
StageId where_lost(const PixelHistory& history, const Handoffs& handoffs) {
  StageId furthest = StageId::kClip;
  for (const Handoff& handoff : handoffs) {
    // Later stages take whole quads, which may hold the pixel as a helper.
    if (handoff.receiver > StageId::kQuad) continue;
    if (handoff.receiver == StageId::kQuad && !history.has_lane(handoff)) continue;
    furthest = std::max(furthest, handoff.receiver);
  }
  // If the pixel's other samples got through, this one's coverage bit was not set.
  const bool passed_on = furthest == StageId::kQuad && arrivals(handoffs, StageId::kEarlyZ) > 0;
  return passed_on ? StageId::kEdge : furthest;
}

// For a sample that reached the depth test more often than the triangle covers it.
StageId where_invented(const PixelHistory& history, const Handoffs& handoffs,
                       const Decision& decision, bool covered) {
  if (covered) {
    for (const auto& [stage, next] :
         {std::pair{StageId::kWalker, StageId::kEdge}, std::pair{StageId::kEdge, StageId::kQuad},
          std::pair{StageId::kQuad, StageId::kEarlyZ}}) {
      if (arrivals(handoffs, next) > arrivals(handoffs, stage)) return stage;
    }
    return StageId::kSetup;
  }
  const auto sent = [&](StageId receiver, const auto& holds) {
    return std::ranges::any_of(handoffs, [&](const Handoff& handoff) {
      return handoff.receiver == receiver && holds(handoff);
    });
  };
  if (!sent(StageId::kQuad, [&](const Handoff& stamp) { return history.has_lane(stamp); })) {
    return StageId::kQuad;
  }
  if (arrivals(handoffs, StageId::kEdge) == 0) return StageId::kEdge;
  if (arrivals(handoffs, StageId::kWalker) == 0) return StageId::kWalker;
  if (decision.inside) return StageId::kSetup;  // Its cull, bounds or edges.
  const bool promised = sent(StageId::kEdge, [](const Handoff& tile) { return tile.lanes != 0; });
  return promised ? StageId::kWalker : StageId::kEdge;
}

}  // namespace

Mismatch blame(TriangleId id, SampleKey place, const PixelHistory& history,
               std::vector<GoldenSample> golden, const FrameFormat& format) {
  const Handoffs& handoffs = history.of(id).handoffs;
  std::vector<Decision> decisions = history.of(id).decisions;
  const auto elsewhere = [&](const auto& entry) { return entry.sample != place.sample(); };
  std::erase_if(decisions, elsewhere);
  std::erase_if(golden, elsewhere);

  std::string actual = actual_text(decisions, format.depth_format);
  StageId stage = StageId::kEarlyZ;
  if (decisions.empty()) {
    stage = where_lost(history, handoffs);
    actual = stage == StageId::kEdge ? "not covered" : "dropped before the depth test";
  } else if (decisions.size() > golden.size()) {
    stage = where_invented(history, handoffs, decisions.back(), !golden.empty());
  } else if (decisions[0].edges != golden[0].edges) {
    stage = StageId::kEdge;
  }

  int engine = 0;
  Cycle cycle = 0;
  const auto taken = std::ranges::find(handoffs, stage, &Handoff::receiver);
  if (stage != StageId::kEarlyZ && taken != handoffs.end()) {
    engine = taken->engine;
    cycle = history.done_with(*taken);
  } else if (!decisions.empty()) {
    engine = decisions[0].engine;
    cycle = decisions[0].cycle;
  }
  return {id,
          place.x(),
          place.y(),
          place.sample(),
          std::string(stage_name(stage)),
          engine,
          cycle,
          expected_text(golden, format.depth_format),
          actual};
}

}  // namespace rastersim
