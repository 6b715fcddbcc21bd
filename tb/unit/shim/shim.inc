// Follows a Verilated model, and gives it the calls of calls.h. The file that includes it defines
//   Top          the model's class, which has an input clk_i;
//   list_pins    a function that lists a Top's ports;
//   UNIT_ENTRY   the name of the function that returns the calls.

#include <memory>

namespace {

struct Instance {
  explicit Instance(const rastersim::UnitOptions& options) {
    context.threads(1);
    context.randReset(options.state_seed > 0 ? 2 : 0);
    if (options.state_seed > 0) context.randSeed(options.state_seed);
    top = std::make_unique<Top>(&context, "");
  }

  void evaluate(bool clock) {
    Verilated::threadContextp(&context);
    top->clk_i = clock;
    top->eval();
  }

  VerilatedContext context;
  std::unique_ptr<Top> top;
};

constexpr rastersim::UnitCalls kCalls{
    [](const rastersim::UnitOptions& options, std::vector<rastersim::Pin>& pins) -> void* {
      auto instance = std::make_unique<Instance>(options);
      pins = list_pins(*instance->top);
      return instance.release();
    },
    [](void* unit) {
      Verilated::threadContextp(&static_cast<Instance*>(unit)->context);
      delete static_cast<Instance*>(unit);
    },
    [](void* unit) { static_cast<Instance*>(unit)->evaluate(false); },
    [](void* unit) { static_cast<Instance*>(unit)->evaluate(true); }};

}  // namespace

extern "C" __attribute__((visibility("default"))) const rastersim::UnitCalls* UNIT_ENTRY() {
  return &kCalls;
}
