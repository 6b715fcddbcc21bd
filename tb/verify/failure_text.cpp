#include "tb/verify/failure_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace rastersim::verify {
namespace {

using Lines = std::vector<std::string>;
using Values = std::span<const std::int64_t>;

constexpr std::size_t kMostInputsShown = 16;

bool is_mask(const Port& port) { return port.count == kMaxSamples; }

std::string values_text(const Port& port, Values values) {
  if (!is_mask(port)) return fmt::format("{}", fmt::join(values, ", "));
  const std::vector<std::uint64_t> masks(values.begin(), values.end());
  return fmt::format("{:#x}", fmt::join(masks, ", "));
}

// Lanes that are packed by quad are drawn where that slot's quad would be.
void draw_masks(const Port& port, int sample, std::uint64_t expected, std::uint64_t actual,
                Lines& lines) {
  const auto row = [&](std::uint64_t mask, Pixel y) {
    std::string text;
    for (int lane = 0; lane < port.width; ++lane) {
      if (lane_place(lane).y == y) text += (mask >> lane & 1) != 0 ? "# " : ". ";
    }
    return text;
  };
  const auto add = [&](const std::string& a, const std::string& b, const std::string& c) {
    const std::string line = fmt::format("  {:<18}{:<18}{}", a, b, c);
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  };
  lines.push_back(fmt::format("{}, sample {}:", port.name, sample));
  add("expected", "actual", "difference");
  for (Pixel y = 0; !row(0, y).empty(); ++y) {
    add(row(expected, y), row(actual, y), row(expected ^ actual, y));
  }
}

void add_differences(const Link& link, const Failure& failure, Lines& lines) {
  std::size_t first = 0;
  for (const Port& port : link.ports) {
    const Values expected = Values(failure.expected).subspan(first, port.count);
    const Values actual = Values(failure.actual).subspan(first, port.count);
    first += port.count;
    if (is_mask(port)) {
      for (int i = 0; i < port.count; ++i) {
        if (expected[i] != actual[i]) draw_masks(port, i, expected[i], actual[i], lines);
      }
    } else if (!std::ranges::equal(expected, actual)) {
      lines.push_back(fmt::format("{}: expected {}; actual {}", port.name,
                                  values_text(port, expected), values_text(port, actual)));
    }
  }
}

}  // namespace

std::string headline(const Failure& failure) {
  return fmt::format("{} at cycle {}: {}", kind_name(failure.kind), failure.cycle, failure.message);
}

std::string probe_text(const Probe& probe, const Block& block) {
  std::string text = "triangle";
  for (const golden::Point& v : probe.vertices) {
    const double size = block.links.format.pixel_size();
    text +=
        fmt::format(" ({}, {})", static_cast<double>(v.x) / size, static_cast<double>(v.y) / size);
  }
  const Box& box = probe.box;
  text +=
      fmt::format(", box [{}, {}) x [{}, {}), {}x", box.x0, box.x1, box.y0, box.y1, probe.samples);
  const Traffic& traffic = probe.traffic;
  if (block.stage == StageId::kQuad && probe.masks != 0) text += ", random masks";
  if (traffic.gap > 0) text += fmt::format(", after {} idle cycles", traffic.gap);
  if (traffic.hold > 0 || traffic.stalls != 0) {
    std::array<int, 8> waits{};
    for (std::size_t i = 0; i < waits.size(); ++i) waits[i] = traffic.wait_of(i);
    text += fmt::format(", outputs stalled for {} cycles", fmt::join(waits, " "));
  }
  if (traffic.reset_after > 0) text += fmt::format(", reset {} cycles later", traffic.reset_after);
  return text;
}

Lines explain(const Stimulus& stimulus, const Failure& failure, const Block& block) {
  Lines lines;
  if (stimulus.noise != 0) lines.emplace_back("random initial state, and junk on idle inputs");
  for (std::size_t i = 0; i < stimulus.probes.size(); ++i) {
    if (i == kMostInputsShown) lines.emplace_back("...");
    if (i >= kMostInputsShown && i != failure.probe) continue;
    lines.push_back(fmt::format("input {}: {}", i, probe_text(stimulus.probes[i], block)));
    if (i != failure.probe) continue;
    const Beat beat = block.transaction(stimulus.probes[i]).input;
    auto first = beat.begin();
    for (const Port& port : block.input.ports) {
      const Values values(first, is_mask(port) ? stimulus.probes[i].samples : port.count);
      lines.push_back(fmt::format("  {:<18}{}", port.name, values_text(port, values)));
      first += port.count;
    }
  }
  lines.push_back(headline(failure));
  if (failure.kind == Failure::Kind::kMismatch) add_differences(block.output, failure, lines);
  return lines;
}

}  // namespace rastersim::verify
