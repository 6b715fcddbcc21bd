#include "sim/stats/table.h"

#include <fmt/core.h>

#include "sim/settings/input_file.h"
#include "sim/stats/catalog.h"

namespace rastersim {
namespace {

class Table {
 public:
  explicit Table(const RunResult& result) : list_(run_statistics(result)) {}

  std::string text(std::string_view path) const {
    return statistic_text(find_statistic(list_, path));
  }

  double number(std::string_view path) const {
    return std::get<double>(find_statistic(list_, path));
  }

  std::string percent(std::string_view path) const {
    return fmt::format("{:.1f}%", 100 * number(path));
  }

  // With a comma between thousands, whatever the locale.
  std::string count(std::string_view path) const {
    std::string digits = text(path);
    for (auto end = std::ssize(digits) - 3; end > 0; end -= 3) digits.insert(end, ",");
    return digits;
  }

  std::string share_of_cycles(std::string_view path) const {
    const auto cycles = [this](std::string_view of) {
      return get<Count>(find_statistic(list_, of));
    };
    return fmt::format("{:.1f}%", 100 * ratio(cycles(path), cycles("cycles")));
  }

  template <class... Values>
  void row(std::string_view label, fmt::format_string<Values...> format, Values&&... values) {
    lines += fmt::format("{:<18}{}\n", label, fmt::format(format, std::forward<Values>(values)...));
  }

  std::string lines;

 private:
  StatisticList list_;
};

void add_totals(Table& t, const Machine& machine) {
  t.row("cycles", "{} ({:.3f} ms a frame at {} MHz)", t.count("cycles"),
        t.number("time.ms_per_frame"), machine.clock_mhz);
  t.row("triangles", "{} submitted, {} set up; {:.3f} a cycle", t.count("triangles.submitted"),
        t.count("triangles.set_up"), t.number("triangles.per_cycle"));
  t.row("pixels", "{} covered, {} shaded; {:.2f} a cycle", t.count("pixels.covered"),
        t.count("pixels.shaded"), t.number("pixels.per_cycle"));
  t.row("quad efficiency", "{} of {} quads", t.percent("quads.efficiency"),
        t.count("quads.emitted"));
  if (machine.hiz.enabled) {
    t.row("Hi-Z kills", "{} tiles ({})", t.count("hiz.rejected"), t.percent("hiz.reject_rate"));
  }
  t.row("early-Z kills", "{} quads ({}), {} samples", t.count("early_z.quads_killed"),
        t.percent("early_z.kill_rate"), t.count("early_z.samples_killed"));
  t.row("memory", "{} bytes, {:.2f} GB/s (without colour, texture and vertex traffic)",
        t.count("memory.bytes"), t.number("memory.gb_per_second"));
  t.row("triangle latency", "{} median, {} p99, {} max cycles", t.count("latency.triangle.p50"),
        t.count("latency.triangle.p99"), t.count("latency.triangle.max"));
  if (machine.engines.count > 1) {
    t.row("engines", "{}; the busiest tests {:.2f} times the mean of stamps", machine.engines.count,
          t.number("imbalance.stamps"));
  }
}

void add_stages(Table& t, const StageTable& stages) {
  constexpr std::string_view kColumns = "{:>6}{:>10}{:>10}   {}";
  t.lines += '\n';
  t.row("stage", kColumns, "busy", "starved", "blocked", "timing checked against");
  for (const auto& [id, counts] : stages) {
    const std::string path = fmt::format("stages.{}.", stage_name(id));
    t.row(stage_name(id), kColumns, t.share_of_cycles(path + "busy"),
          t.share_of_cycles(path + "starved"), t.share_of_cycles(path + "blocked"),
          t.text(path + "timing_basis"));
  }
  t.lines += '\n';
  t.row("bottleneck", "{}", t.text("bottleneck"));
}

}  // namespace

std::string summary_table(const RunResult& result) {
  const FrameFormat& format = result.settings.format;
  const std::size_t frames = result.frames.size();
  Table t(result);
  t.row("workload", "{}, {}x{}{}{}", one_line(result.workload), format.width, format.height,
        format.samples > 1 ? fmt::format(" at {} samples", format.samples) : "",
        frames > 1 ? fmt::format(", {} frames added up", frames) : "");
  if (!result.rtl.empty()) t.row("RTL in the loop", "{}", result.rtl);
  if (frames > 0) {
    add_totals(t, result.settings.machine);
    add_stages(t, result.total.stages());
  }
  t.row("check", "{}", t.text("check"));
  return t.lines;
}

}  // namespace rastersim
