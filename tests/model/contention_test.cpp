#include <gtest/gtest.h>

#include <deque>
#include <map>
#include <numeric>

#include "model/pipeline/memory/memory.h"
#include "model/pipeline/pipeline.h"

// It needs <systemc> first.
#include <tlm_utils/simple_target_socket.h>

#include "tests/model/scenarios.h"
#include "tests/support/isolated.h"

// The calendar against a clocked first-come, first-served arbiter.
//
// An annotated pipeline must be answered at once, before it has made the earlier requests of other
// engines. So the frame is run again and again: each run is answered with the waits that the
// arbiter gave the run before. Once nothing changes, the run is what the clocked system would do.
namespace rastersim::test {
namespace {

class ArbitratedMemory final : public sc_core::sc_module {
 public:
  ArbitratedMemory(const sc_core::sc_module_name& name, const Machine& machine)
      : sc_core::sc_module(name),
        settings_(machine.memory),
        period_(clock_period(machine).value()) {
    socket.register_b_transport(this, &ArbitratedMemory::answer);
  }

  // Clocks the last run's requests through the channels. Returns whether all its answers were
  // right.
  bool arbitrate() {
    std::ranges::sort(requests_, {}, [](const Request& r) { return std::tie(r.cycle, r.key); });
    std::vector<std::deque<Request>> channels(settings_.channels);
    bool right = true;
    std::size_t served = 0;
    auto next = requests_.begin();
    for (Cycle now = next->cycle; served < requests_.size(); ++now) {
      for (; next != requests_.end() && next->cycle == now; ++next) {
        channels[std::get<0>(next->key) / kBurstBytes % channels.size()].push_back(*next);
      }
      for (std::deque<Request>& channel : channels) {
        if (channel.empty()) continue;
        channel.front().bytes -= settings_.bytes_per_cycle;
        if (channel.front().bytes > 0) continue;
        const Cycle wait = now + 1 + settings_.latency - channel.front().cycle;
        right &= std::exchange(waits_[channel.front().key], wait) == wait;
        channel.pop_front();
        ++served;
      }
    }
    requests_.clear();
    repeats_.clear();
    return right;
  }

  tlm_utils::simple_target_socket<ArbitratedMemory> socket{"socket"};

 private:
  using Key = std::tuple<std::uint64_t, int>;  // The address, and how often it came before.
  struct Request {
    Key key;
    Cycle cycle;
    int bytes;
  };

  void answer(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const Key key{payload.get_address(), repeats_[payload.get_address()]++};
    requests_.push_back({key, static_cast<Cycle>(delay.value() / period_),
                         static_cast<int>(payload.get_data_length())});
    delay += sc_core::sc_time::from_value(period_ * waits_[key]);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  Machine::Memory settings_;
  std::uint64_t period_;
  std::vector<Request> requests_;
  std::map<std::uint64_t, int> repeats_;
  std::map<Key, Cycle> waits_;
};

template <class Target>
class Platform final : public sc_core::sc_module {
 public:
  Platform(const sc_core::sc_module_name& name, const Scenario& scenario)
      : sc_core::sc_module(name),
        memory("memory", scenario.machine),
        pipeline_("pipeline", scenario.format, scenario.machine, source_) {
    pipeline_.memory_socket().bind(memory.socket);
  }

  Statistics run(const Triangles& triangles) {
    pipeline_.begin_frame(cycle_);
    pipeline_.begin_pass(1, cycle_);
    DrawContext& draw = pipeline_.add_draw({}, Space::kWindow);
    for (TriangleId id = 0; id < triangles.size(); ++id) {
      cycle_ = source_.offer({&draw, id, triangles[id]}, cycle_, cycle_) + 1;
    }
    cycle_ = pipeline_.end_pass(cycle_);
    return pipeline_.end_frame(cycle_);
  }

  Target memory;

 private:
  Sender<InputTriangle> source_;
  Pipeline pipeline_;
  Cycle cycle_ = 0;
};

void expect_close_to_arbiter(const std::string& settings, int count, double reach) {
  SCOPED_TRACE(settings);
  isolated([&] {
    const Scenario scenario(
        "frame.width=384 frame.height=256 hiz.enabled=false zcache.kilobytes=8 "
        "zcache.misses_in_flight=16 " +
        settings);
    const Triangles triangles = scattered(count, reach, scenario.format);
    Platform<Memory> calendar("calendar", scenario);
    Platform<ArbitratedMemory> arbiter("arbiter", scenario);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);

    Cycle exact = 0;
    int runs = 0;
    do {
      exact = arbiter.run(triangles).cycles;
      ASSERT_LT(++runs, 5000) << "the runs do not settle";
    } while (!arbiter.memory.arbitrate());
    const Statistics modelled = calendar.run(triangles);
    const double error = static_cast<double>(modelled.cycles - exact) / exact;
    const Machine::Memory& memory = scenario.machine.memory;
    const double load = 1.0 * (modelled.funnel.bytes_read + modelled.funnel.bytes_written) /
                        (1.0 * exact * memory.channels * memory.bytes_per_cycle);
    std::printf("%+6.2f%% of %6ld cycles, channels %3.0f%% busy: reach %3.0f, %s\n", 100 * error,
                exact, 100 * load, reach, settings.c_str());
    EXPECT_GT(load, 0.25) << "the engines hardly contend";
    // An engine books a whole bin's requests at once, which matters where triangles fill bins.
    EXPECT_LE(std::abs(error), reach > scenario.machine.engines.bin_size ? 0.04 : 0.02);
  });
}

TEST(Contention, IsWithinTheStatedErrorOfAClockedArbiter) {
  expect_close_to_arbiter("engines.count=4 memory.channels=2", 300, 30);
  expect_close_to_arbiter("engines.count=8 memory.channels=3", 20, 200);
}

TEST(SlowContention, IsWithinTheStatedErrorOfAClockedArbiter) {
  for (const char* engines : {"2", "4", "16"}) {
    for (const char* memory : {"1 memory.bytes_per_cycle=16", "2", "4 memory.latency=30"}) {
      const std::string settings =
          std::string("engines.count=") + engines + " memory.channels=" + memory;
      expect_close_to_arbiter(settings, 4000, 4);
      expect_close_to_arbiter(settings, 600, 30);
      expect_close_to_arbiter(settings, 30, 200);
    }
  }
  expect_close_to_arbiter("engines.count=8 memory.channels=3", 160, 200);
}

TEST(Calendar, BooksTheEarliestFreeCyclesFromEachRequestOn) {
  Random random(3);
  Calendar calendar;
  std::vector<bool> taken(20'000);
  for (Cycle now = 0; now < 15'000; now += 6) {
    const Cycle at = now + random.between(0, 200);
    const int length = random.between(1, 9);
    Cycle end = at;
    for (int left = length; left > 0; ++end) {
      if (!taken[end]) --left;
      taken[end] = true;
    }
    if (calendar.is_full()) calendar.forget_before(now);
    ASSERT_EQ(calendar.book(at, length), end);
  }
}

}  // namespace
}  // namespace rastersim::test
