#include "model/pipeline/simulation.h"

#include <exception>
#include <systemc>

// It needs <systemc> first.
#include <tlm_utils/tlm_quantumkeeper.h>

#include "model/pipeline/clip.h"
#include "model/pipeline/memory/memory.h"
#include "model/pipeline/pipeline.h"

namespace rastersim {
namespace {

// How far the source runs ahead of the kernel.
constexpr Cycle kQuantum = 4096;
constexpr std::size_t kStackBytes = 8 << 20;

}  // namespace

class Simulation::Platform final : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(Platform);

  struct Job {
    const Frame& frame;
    std::span<Observer* const> observers;
    const Progress& progress;
    Statistics statistics = {};
    std::exception_ptr failure = nullptr;
    bool stage_failed = false;
  };

  Platform(const sc_core::sc_module_name& name, const FrameFormat& format, const Machine& machine,
           const StageOverrides& overrides)
      : sc_core::sc_module(name),
        pipeline_("pipeline", format, machine, source_, overrides),
        memory_("memory", machine),
        period_(clock_period(machine).value()),
        offer_gap_(machine.offer_gap()) {
    pipeline_.memory_socket().bind(memory_.socket);
    SC_THREAD(serve);
    set_stack_size(kStackBytes);
  }

  void run(Job& job) {
    job_ = &job;
    if (sc_core::sc_start_of_simulation_invoked()) job_posted_.notify(sc_core::SC_ZERO_TIME);
    sc_core::sc_start();
  }

  Pipeline& pipeline() { return pipeline_; }

 private:
  void serve() {
    for (;; wait(job_posted_)) {
      Job* const job = std::exchange(job_, nullptr);
      if (job == nullptr) continue;
      try {
        draw_frame(*job);
      } catch (const Hang& hang) {
        job->stage_failed = true;
        job->failure = std::make_exception_ptr(
            Hang(hang.what() + std::string("\nqueues:") + pipeline_.state(hang.cycle), hang.cycle));
      } catch (const CheckFailure&) {
        job->stage_failed = true;
        job->failure = std::current_exception();
      } catch (const std::exception&) {
        job->failure = std::current_exception();
      }
    }
  }

  void draw_frame(Job& job) {
    const double start = thread_seconds();
    const auto now = divide_up<std::uint64_t>(sc_core::sc_time_stamp().value(), period_);
    cycle_ = synced_ = std::max(cycle_, static_cast<Cycle>(now));
    pipeline_.begin_frame(cycle_, job.observers);
    TriangleId id = 0;
    for (const Pass& pass : job.frame.passes) {
      pipeline_.begin_pass(pass.clear_depth, cycle_);
      for (const Draw& draw : pass.draws) submit(draw, id, job.progress);
      cycle_ = pipeline_.end_pass(cycle_);
      sync();
    }
    job.statistics = pipeline_.end_frame(cycle_);
    job.statistics.host_seconds = thread_seconds() - start - pipeline_.observer_seconds();
  }

  void submit(const Draw& draw, TriangleId& id, const Progress& progress) {
    const Geometry& geometry = *draw.geometry;
    DrawContext& context = pipeline_.add_draw(draw.state, geometry.space);
    Clip* const clip = source_.unwatched_receiver<Clip>();
    block_.draw = &context;
    for (std::span rest = geometry.triangles; !rest.empty(); rest = rest.subspan(block_.count)) {
      block_.gather(geometry.positions.data(), rest);
      block_.first_id = std::exchange(id, id + block_.count);
      for (int next = 0; next < block_.count;) {
        const Clip::Taken taken =
            clip != nullptr ? clip->accept(block_, next, cycle_, synced_ + kQuantum - offer_gap_)
                            : offer_one(next);
        next = taken.end;
        cycle_ = taken.accepted + offer_gap_;
        if (cycle_ - synced_ < kQuantum) continue;
        source_.advance(cycle_);
        sync();
        if (progress) progress(block_.first_id + next);
      }
    }
  }

  Clip::Taken offer_one(int index) {
    const InputTriangle triangle{block_.draw, block_.first_id + index, block_.get(index)};
    return {index + 1, source_.offer(triangle, cycle_, cycle_)};
  }

  void sync() {
    keeper_.set(sc_core::sc_time::from_value(cycle_ * period_) - sc_core::sc_time_stamp());
    keeper_.sync();
    synced_ = cycle_;
  }

  Sender<InputTriangle> source_{"source"};
  InputBlock block_{};
  Pipeline pipeline_;
  Memory memory_;
  std::uint64_t period_;
  Cycle offer_gap_;
  tlm_utils::tlm_quantumkeeper keeper_;
  Cycle cycle_ = 0;
  Cycle synced_ = 0;
  Job* job_ = nullptr;
  sc_core::sc_event job_posted_;
};

Simulation::Simulation(const FrameFormat& format, const Machine& machine)
    : Simulation(format, machine, {}) {}

Simulation::Simulation(const FrameFormat& format, const Machine& machine,
                       const StageOverrides& overrides)
    : platform_(std::make_unique<Platform>(sc_core::sc_gen_unique_name("gpu", true), format,
                                           machine, overrides)) {}

Simulation::~Simulation() = default;

Statistics Simulation::run(const Frame& frame, std::span<Observer* const> observers,
                           const Progress& progress) {
  Platform::Job job{frame, observers, progress};
  platform_->run(job);
  if (job.stage_failed) platform_->pipeline().flush_events();
  if (job.failure) std::rethrow_exception(job.failure);
  return std::move(job.statistics);
}

std::vector<DepthCode> Simulation::depth_image(Pixel first_row, Pixel rows) const {
  return platform_->pipeline().depth().image(first_row, rows);
}

}  // namespace rastersim
