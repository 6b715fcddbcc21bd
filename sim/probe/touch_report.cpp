#include "sim/probe/touch_report.h"

#include <fmt/format.h>

#include "sim/pictures/surface.h"
#include "sim/settings/input_file.h"

namespace rastersim {
namespace {

constexpr std::array kEdgeNames{"E12", "E20", "E01"};

void add_row(PixelReport& report, std::string_view label, std::string_view text) {
  report.text += fmt::format("  {:<12}{}\n", label, text);
}

std::string vertices_text(const golden::Triangle& triangle, const FrameFormat& format) {
  std::string text;
  const double pixel = format.pixel_size();
  for (const golden::Point& v : triangle.vertices()) {
    text += fmt::format("({}, {}) ", static_cast<double>(v.x) / pixel,
                        static_cast<double>(v.y) / pixel);
  }
  return text +
         (triangle.swapped() ? "snapped, with v1 and v2 swapped to run clockwise" : "snapped");
}

std::string tie_text(const golden::Triangle& triangle, int edge) {
  const golden::Point a = triangle.vertices()[(edge + 1) % 3];
  const golden::Point b = triangle.vertices()[(edge + 2) % 3];
  const char* const rule = golden::is_left_edge(a, b)  ? "a left edge, which owns the sample"
                           : golden::is_top_edge(a, b) ? "a top edge, which owns the sample"
                           : a.y == b.y                ? "a bottom edge, which does not own it"
                                                       : "a right edge, which does not own it";
  return fmt::format("tie: {} is {}", kEdgeNames[edge], rule);
}

std::string depth_test_text(const GoldenSample& sample, DepthFormat format) {
  constexpr std::array kOutcomes{"passed", "failed", "discarded by the shader"};
  return fmt::format("depth {} against {}: {}", depth_text(sample.depth, format),
                     depth_text(sample.stored, format),
                     kOutcomes[static_cast<int>(sample.outcome)]);
}

// Returns whether the triangle covers the sample.
bool explain_sample(const TouchFacts& facts, int sample, PixelReport& report) {
  const Touch& touch = facts.touch;
  const golden::Point point = golden::sample_point(facts.format, facts.x, facts.y, sample);
  const EdgeValues edges = touch.triangle.edges(point);
  const bool covered = touch.triangle.covers(point);
  add_row(report, fmt::format("sample {}", sample),
          fmt::format("E12 {}, E20 {}, E01 {}: {}", edges[0], edges[1], edges[2],
                      covered ? "covered" : "not covered"));
  if (std::ranges::min(edges) < 0) return false;
  for (int edge = 0; edge < 3; ++edge) {
    if (edges[edge] == 0) add_row(report, "", tie_text(touch.triangle, edge));
  }
  add_row(
      report, "",
      fmt::format("barycentrics {:.6g}", fmt::join(touch.interpolator.barycentrics(edges), ", ")));

  const auto is_this = [&](const auto& one) {
    return one.piece == touch.piece && one.sample == sample;
  };
  const auto expected = std::ranges::find_if(facts.golden, is_this);
  if (expected == facts.golden.end()) return covered;
  const auto& decisions = facts.history.of(touch.id).decisions;
  const auto decided = std::ranges::find_if(decisions, is_this);
  const bool tested = decided != decisions.end();
  add_row(report, "",
          fmt::format("{}; {}", depth_test_text(*expected, facts.format.depth_format),
                      !tested ? "dropped before the depth test"
                              : fmt::format("{} test in cycle {}", decided->late ? "late" : "early",
                                            decided->cycle)));
  const bool passed = tested && decided->passed;
  if (passed != (expected->outcome == golden::Outcome::kPassed) ||
      (passed && decided->depth != expected->depth)) {
    add_row(report, "MISMATCH", "that is the golden model's result, and the pipeline's differs");
    report.agrees = false;
  }
  return covered;
}

std::string shading_text(const TouchFacts& facts, unsigned covered) {
  const Draw& draw = *facts.draw.draw;
  const FrameFormat& format = facts.format;
  const SamplePosition at = shading_position(format, draw.state.centroid, covered);
  const golden::Point point{Count{facts.x} * format.pixel_size() + at.x,
                            Count{facts.y} * format.pixel_size() + at.y};
  const Weights weights = facts.touch.interpolator.weights(facts.touch.triangle.edges(point));
  std::string text = fmt::format(
      "{} weights of the input vertices {:.6g}",
      draw.state.interpolation == Interpolation::kAffine ? "affine" : "perspective-correct",
      fmt::join(weights, ", "));
  if (!draw.geometry->uvs.empty()) {
    const Surface surface(draw, facts.draw.indices(facts.touch.id), format);
    text += fmt::format("; uv {:.6g}", fmt::join(surface.uv(weights), ", "));
  }
  return text;
}

// When each stage was done with the pixel.
std::string cycles_text(const TouchFacts& facts) {
  std::map<StageId, Handoff> taken;
  for (const Handoff& handoff : facts.history.of(facts.touch.id).handoffs) {
    if (handoff.receiver == StageId::kClip || handoff.piece == facts.touch.piece) {
      taken.try_emplace(handoff.receiver, handoff);
    }
  }
  std::string text;
  for (const auto& [stage, handoff] : taken) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", stage_name(stage),
                        facts.history.done_with(handoff));
  }
  if (taken.empty()) return text;
  const auto& [stage, last] = *taken.rbegin();
  if (stage == StageId::kHiZ) text += "; Hi-Z rejected the tile";
  if (stage == StageId::kExit && !taken.contains(StageId::kShader)) text += "; as a helper lane";
  if (taken.contains(StageId::kDistribute) && stage > StageId::kDistribute) {
    text += fmt::format("; engine {}", last.engine);
  }
  return text;
}

}  // namespace

void explain(const TouchFacts& facts, PixelReport& report) {
  const Touch& touch = facts.touch;
  const Draw& draw = *facts.draw.draw;
  report.text += fmt::format(
      "\ntriangle {}{}: pass {}, draw {}, {}\n", touch.id,
      touch.piece_count > 1 ? fmt::format(", piece {} of {}", touch.piece + 1, touch.piece_count)
                            : "",
      facts.draw.pass, touch.draw, quote(draw.name));
  add_row(report, "vertices", vertices_text(touch.triangle, facts.format));
  if (touch.triangle.culled()) {
    add_row(report, "culled", draw.state.cull == Cull::kBack ? "a back face" : "a front face");
  } else if (!draw.state.bounds(facts.format).contains(facts.x, facts.y)) {
    add_row(report, "scissored", "the pixel is outside draw.scissor");
  } else {
    unsigned covered = 0;
    for (int sample = 0; sample < facts.format.samples; ++sample) {
      covered |= unsigned{explain_sample(facts, sample, report)} << sample;
    }
    if (covered != 0) add_row(report, "attributes", shading_text(facts, covered));
  }
  add_row(report, "cycles", cycles_text(facts));
}

}  // namespace rastersim
