#include "model/adapters/quad_output.h"

namespace rastersim {

// Stands between early-Z and the shader, and copies each group to an output.
class QuadTap final : public Filter<ShaderGroup, ShaderGroup> {
 public:
  QuadTap(const sc_core::sc_module_name& name, int samples, QuadOutput& output)
      : Filter(name), samples_(samples), output_(output) {}

  StageCounts take_counts() override { return {}; }
  std::string state(Cycle /*unused*/) const override { return output_.name(); }

 private:
  void b_transport(Transfer<ShaderGroup>& transfer, sc_core::sc_time& /*unused*/) override {
    const ShaderGroup& group = *transfer.item;
    const Cycle due = std::max(transfer.cycle, output_.fifo_.wait_for_room());
    const Cycle now = output_.clock_.now();
    if (now > due) ++output_.late_groups_;
    transfer.cycle = out.offer(group, transfer.cycle, std::max(due, now));

    const Stamp& stamp = *group.stamp;
    const TriangleTag& tag = stamp.triangle->tag;
    LiveQuads quads{tag.id, tag.piece, tag.draw->index, stamp.x, stamp.y, group.lanes};
    std::copy_n(group.live.begin(), samples_, quads.live.begin());
    output_.fifo_.push(quads, transfer.cycle);
  }

  void advance(Cycle cycle) override { out.advance(cycle); }
  Cycle drain(Cycle cycle) override {
    return out.drain(std::max(cycle, output_.fifo_.wait_until_empty()));
  }

  int samples_;
  QuadOutput& output_;
};

StageFactory<ShaderGroup, ShaderGroup> send_quads_to(std::vector<QuadOutput*> outputs) {
  const auto next = std::make_shared<std::size_t>(0);
  return [outputs = std::move(outputs), next](const char* name, const StageContext& context) {
    if (std::ssize(outputs) != context.machine.engines.count || *next == outputs.size()) {
      throw InputError("each engine needs a quad output of its own");
    }
    return std::make_unique<QuadTap>(name, context.format.samples, *outputs[(*next)++]);
  };
}

QuadFifoOutput::QuadFifoOutput(const sc_core::sc_module_name& name, const Machine& machine,
                               int depth)
    : QuadOutput(name, machine, depth) {
  SC_THREAD(write);
}

void QuadFifoOutput::write() {
  for (Cycle next = 0;; next = clock_.now() + 1) {
    clock_.wait_until(std::max(next, fifo_.wait_for_item()));
    quads.write(fifo_.front());
    fifo_.pop(clock_.now());
  }
}

QuadPinOutput::QuadPinOutput(const sc_core::sc_module_name& name, const Machine& machine, int depth)
    : QuadOutput(name, machine, depth) {
  valid.initialize(false);
  SC_METHOD(on_edge);
  sensitive << clk.pos();
  dont_initialize();
}

void QuadPinOutput::on_edge() {
  clock_.check_edge(clk);
  const Cycle now = clock_.now();
  if (valid.read() && ready.read()) fifo_.pop(now - 1);
  const bool offers = !fifo_.empty() && fifo_.due() <= now;
  valid.write(offers);
  if (offers) quads.write(fifo_.front());
}

}  // namespace rastersim
