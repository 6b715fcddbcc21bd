// Follows a Verilated model, and gives it the calls of calls.h. The file that includes it defines
//   Top          the model's class, which has an input clk_i;
//   list_pins    a function that lists a Top's ports;
//   UNIT_ENTRY   the name of the function that returns the calls.

#include <memory>

#include "waves.inc"

namespace {

struct Instance {
  explicit Instance(const rastersim::UnitOptions& options) : quiet(options.quiet), waves(options) {
    context.threads(1);
    context.randReset(options.state_seed > 0 ? 2 : 0);
    context.randSeed(options.state_seed > 0 ? options.state_seed : 1);
    top = std::make_unique<Top>(&context, "");
    for (int power = context.timeprecision(); power < -9; ++power) nanosecond *= 10;
    waves.attach(context, *top);
  }

  // A failure in a final block comes too late to report.
  ~Instance() {
    enter();
    waves.finish(cycle);
    try {
      if (cycle >= 0) top->final();
    } catch (const std::exception& error) {
      rastersim_unit_print("%s\n", error.what());
    }
  }

  void enter() {
    Verilated::threadContextp(&context);
    rastersim_unit_quiet = quiet;
  }

  void settle() {
    enter();
    rastersim_inputs_changed = true;
    top->clk_i = 0;
    top->eval();
  }

  void tick() {
    enter();
    rastersim_inputs_changed = false;
    if (top->clk_i != 0) {
      top->clk_i = 0;
      top->eval();
    }
    waves.write(cycle, false);
    top->clk_i = 1;
    top->eval();
    waves.write(++cycle, true);
    if (cycle > 0) context.timeInc(nanosecond);
  }

  bool quiet;
  std::int64_t cycle = -rastersim::kResetCycles;
  std::uint64_t nanosecond = 1;  // $time counts cycles as the waveform does.
  VerilatedContext context;
  std::unique_ptr<Top> top;
  Waves waves;
};

constexpr rastersim::UnitCalls kCalls{
    [](const rastersim::UnitOptions& options, std::vector<rastersim::Pin>& pins) -> void* {
      auto instance = std::make_unique<Instance>(options);
      pins = list_pins(*instance->top);
      // A caller that skips frozen cycles would leave them out of the waveform's time.
      if (!options.waveform.empty()) {
        std::erase_if(pins, [](const rastersim::Pin& pin) { return pin.name == "frozen_o"; });
      }
      return instance.release();
    },
    [](void* unit) { delete static_cast<Instance*>(unit); },
    [](void* unit) { static_cast<Instance*>(unit)->settle(); },
    [](void* unit) { static_cast<Instance*>(unit)->tick(); },
#if VM_COVERAGE
    [](void* unit, const char* file) {
      VerilatedCovContext& counts = *static_cast<Instance*>(unit)->context.coveragep();
      counts.forcePerInstance(true);
      counts.write(file);
    },
#endif
};

}  // namespace

extern "C" __attribute__((visibility("default"))) const rastersim::UnitCalls* UNIT_ENTRY() {
  return &kCalls;
}
