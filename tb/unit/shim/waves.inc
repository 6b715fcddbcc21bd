// The waveform of one instance. The clock rises as a cycle starts, and inputs change as it falls.

#if VM_TRACE_FST
#include "verilated_fst_c.h"
#elif VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

#if VM_TRACE

class Waves {
 public:
  explicit Waves(const rastersim::UnitOptions& options) : options_(options) {}

  void attach(VerilatedContext& context, Top& top) {
    if (options_.waveform.empty()) return;
    context.traceEverOn(true);
    top.trace(&file_, 99);
    file_.set_time_unit("1ns");
    file_.set_time_resolution("100ps");
    file_.open(options_.waveform.c_str());
  }

  void write(std::int64_t cycle, bool clock) {
    const std::int64_t time = 10 * cycle + (clock ? 0 : 5);
    if (!file_.isOpen() || cycle < options_.first_cycle || cycle > options_.last_cycle) return;
    if (time > std::exchange(written_, time)) file_.dump(static_cast<std::uint64_t>(time));
  }

  // The cycle in which a run stops may not have had its edge.
  void finish(std::int64_t cycle) {
    write(cycle, false);
    if (file_.isOpen()) file_.close();
  }

 private:
  rastersim::UnitOptions options_;
  std::int64_t written_ = -1;
#if VM_TRACE_FST
  VerilatedFstC file_;
#else
  VerilatedVcdC file_;
#endif
};

#else

struct Waves {
  explicit Waves(const rastersim::UnitOptions&) {}
  void attach(VerilatedContext&, Top&) {}
  void write(std::int64_t, bool) {}
  void finish(std::int64_t) {}
};

#endif

}  // namespace
