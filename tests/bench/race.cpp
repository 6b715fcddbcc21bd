#include "tests/bench/race.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <list>
#include <map>

#include "model/core/errors.h"
#include "tests/bench/worker.h"

namespace rastersim::bench {
namespace {

// OpenGL clips and interpolates in float32, which turns a few close depth tests.
constexpr double kOpenGlTolerance = 0.005;
constexpr int kColumn = 19;

using Results = std::map<std::string, Measurement>;  // By contestant.

// The contestants take turns, so that a busy moment on the host hurts them alike.
Results best_of_repeats(const Case& drawn, const std::vector<Contestant>& contestants,
                        const Options& options) {
  std::list<Worker> workers;
  for (const Contestant& contestant : contestants) {
    workers.emplace_back([&] { return make_runner(drawn, contestant, options); });
  }
  Results best;
  for (int repeat = 0; repeat < options.repeats; ++repeat) {
    auto contestant = contestants.begin();
    for (const Worker& worker : workers) {
      Measurement latest = worker.measure();
      Measurement& kept = best[contestant++->name];
      if (repeat > 0) latest.seconds = std::min(latest.seconds, kept.seconds);
      kept = latest;
    }
  }
  return best;
}

void check_same_work(const Case& drawn, const std::vector<Contestant>& contestants,
                     const Results& results) {
  for (const Contestant& a : contestants) {
    for (const Contestant& b : contestants) {
      if (!a.same_format || !b.same_format) continue;
      const Count by_a = results.at(a.name).samples_passed;
      const Count by_b = results.at(b.name).samples_passed;
      const bool exact = a.kind != Kind::kOpenGl && b.kind != Kind::kOpenGl;
      if (std::abs(by_a - by_b) <= (exact ? 0 : kOpenGlTolerance * by_a)) continue;
      throw CheckFailure(fmt::format("{}: {} samples passed in {}, but {} in {}", drawn.name, by_a,
                                     a.name, by_b, b.name));
    }
  }
}

class Table {
 public:
  Table(std::vector<Contestant> contestants, bool memory)
      : contestants_(std::move(contestants)), memory_(memory) {
    fmt::print("{:<18}{:>10}{:>10}", "", "triangles", "passed");
    for (const Contestant& column : contestants_) fmt::print("{:>{}}", column.name, kColumn);
    fmt::print("\n{:<38}", memory_ ? "peak MB" : "CPU ms, and speed against");
    for (const Contestant& column : contestants_) {
      fmt::print("{:>{}}", compared(column) ? column.baseline : "", kColumn);
    }
    fmt::print("\n");
  }

  void add_row(const std::string& name, const Results& results) {
    const Measurement& first = results.at(contestants_.front().name);
    fmt::print("{:<18}{:>10}{:>10}", name, first.triangles, first.samples_passed);
    for (const Contestant& column : contestants_) {
      const Measurement& own = results.at(column.name);
      std::string cell =
          fmt::format("{:.1f}", memory_ ? own.peak_kilobytes * 1024e-6 : own.seconds * 1e3);
      if (compared(column)) {
        const double speed = results.at(column.baseline).seconds / own.seconds;
        log_speeds_[column.name] += std::log(speed);
        cell += fmt::format(" {:5.2f}x", speed);
      }
      fmt::print("{:>{}}", cell, kColumn);
    }
    ++rows_;
    fmt::print("\n");
    std::fflush(stdout);
  }

  void add_means() {
    if (log_speeds_.empty()) return;
    fmt::print("{:<38}", "geometric mean");
    for (const Contestant& column : contestants_) {
      const double mean = std::exp(log_speeds_[column.name] / rows_);
      fmt::print("{:>{}}", compared(column) ? fmt::format("{:.2f}x", mean) : "", kColumn);
    }
    fmt::print("\n");
  }

 private:
  bool compared(const Contestant& column) const {
    return !memory_ && std::ranges::count(contestants_, column.baseline, &Contestant::name) > 0;
  }

  std::vector<Contestant> contestants_;
  bool memory_;
  std::map<std::string, double> log_speeds_;
  int rows_ = 0;
};

}  // namespace

void race(const Options& options) {
  const std::vector<Case> cases = select_cases(options);
  const std::vector<Contestant> contestants = select_contestants(options);
  fmt::print("--seed {} --view {} --repeats {}; the model uses {}\n\n", options.seed, options.view,
             options.repeats, contestants.front().simd->name);
  Table table(contestants, options.memory);
  for (const Case& drawn : cases) {
    const Results results = best_of_repeats(drawn, contestants, options);
    check_same_work(drawn, contestants, results);
    table.add_row(drawn.name, results);
  }
  table.add_means();
}

}  // namespace rastersim::bench
