#include "sim/trace/trace_json.h"

#include <fmt/compile.h>

#include <set>
#include <tuple>
#include <utility>

#include "sim/trace/slices.h"

namespace rastersim {
namespace {

// The front end and each engine are processes, and each lane of a stage is a thread. The ids are
// in the order of the block diagram, and no two threads share one.
constexpr int kWindowProcess = 1;  // kTraceHead names it.
constexpr int kFrontEndProcess = 2;
constexpr int kThreadsPerStage = 64;

int engine_process(int engine) { return kFrontEndProcess + 1 + engine; }

int process_of(const Slice& slice) {
  return slice.stage > StageId::kDistribute ? engine_process(slice.engine) : kFrontEndProcess;
}

int thread_of(const Slice& slice) {
  return 1000 * process_of(slice) + kThreadsPerStage * static_cast<int>(slice.stage) + slice.lane;
}

// The part of the window in which anything happened.
Window extent(const Trace& trace) {
  Window used{trace.cycles.last, trace.cycles.first};
  for (const Handoff& handoff : trace.handoffs) {
    used = {std::min(used.first, handoff.cycles.offered),
            std::max(used.last, handoff.cycles.accepted)};
  }
  return {std::max(used.first, trace.cycles.first), std::min(used.last, trace.cycles.last)};
}

class Events {
 public:
  explicit Events(std::ostream& out) : out_(out) {}

  template <class Format, class... Values>
  void add(const Format& format, const Values&... values) {
    line_.clear();
    fmt::format_to(fmt::appender(line_), format, values...);
    out_ << ",\n" << std::string_view(line_.data(), line_.size());
  }

  void name(std::string_view kind, int process, int thread, std::string_view text) {
    add(FMT_COMPILE(R"({{"ph":"M","name":"{}_name","pid":{},"tid":{},"args":{{"name":"{}"}}}})"),
        kind, process, thread, text);
  }

 private:
  std::ostream& out_;
  fmt::memory_buffer line_;
};

void add_slices(Events& events, const std::vector<Slice>& slices) {
  std::set<int> named;
  for (const Slice& slice : slices) {
    const int process = process_of(slice);
    const int thread = thread_of(slice);
    if (named.insert(process).second) {
      events.name(
          "process", process, thread,
          process == kFrontEndProcess ? "front end" : fmt::format("engine {}", slice.engine));
    }
    if (named.insert(thread).second) {
      events.name("thread", process, thread,
                  std::string(stage_name(slice.stage)) +
                      (slice.lane > 0 ? fmt::format(" lane {}", slice.lane) : ""));
    }
    const bool exits = slice.stage == StageId::kExit;
    events.add(FMT_COMPILE(R"({{"ph":"X","name":"{}","pid":{},"tid":{},"ts":{},"dur":{},)"
                           R"("args":{{"draw":{},"{}":{}}}}})"),
               exits ? "warp" : fmt::format(FMT_COMPILE("triangle {}"), slice.triangle), process,
               thread, slice.start, slice.end - slice.start, slice.draw, exits ? "quads" : "items",
               slice.items);
  }
}

// An arrow's end binds to the slice that is open at its time, so it lies half a cycle inside.
void add_flows(Events& events, const SlicedTrace& sliced) {
  for (std::size_t id = 0; id < sliced.flows.size(); ++id) {
    const auto add = [&](std::string_view phase, const Slice& slice) {
      events.add(FMT_COMPILE(R"({{{},"cat":"t","name":"t","id":{},"pid":{},"tid":{},"ts":{}.5}})"),
                 phase, id + 1, process_of(slice), thread_of(slice), slice.start);
    };
    add(R"("ph":"s")", sliced.slices[sliced.flows[id].from]);
    add(R"("ph":"f","bp":"e")", sliced.slices[sliced.flows[id].to]);
  }
}

void add_counters(Events& events, const Trace& trace) {
  const auto place = [](const QueueStep& step) {
    return std::tuple(step.stage, step.engine, step.cycle);
  };
  std::vector<QueueStep> steps = trace.steps;
  std::ranges::sort(steps, {}, place);
  std::array<std::array<int, kMaxEngines>, kStageIds> levels{};
  int change = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const QueueStep& step = steps[i];
    change += step.change;
    if (i + 1 < steps.size() && place(steps[i + 1]) == place(step)) continue;
    const int level = levels[static_cast<int>(step.stage)][step.engine] += change;
    if (std::exchange(change, 0) == 0 || !trace.queues.known(step.stage)) continue;
    // Perfetto calls the track by the event's name and the argument's: "edge queue".
    events.add(FMT_COMPILE(R"({{"ph":"C","name":"{}","pid":{},"ts":{},"args":{{"{}":{}}}}})"),
               stage_name(step.stage),
               Queues::in_each_engine(step.stage) ? engine_process(step.engine) : kFrontEndProcess,
               step.cycle, step.stage == StageId::kShader ? "quads" : "queue", level);
  }
}

}  // namespace

std::string describe(const Trace& trace) {
  if (trace.handoffs.empty()) {
    return fmt::format("nothing of frame {} is in the window", trace.frame);
  }
  const Window cycles = extent(trace);
  std::string text =
      fmt::format("frame {}, cycles {} to {}", trace.frame, cycles.first, cycles.last);
  if (trace.triangles != Window{}) {
    const auto [first, last] = std::ranges::minmax(trace.handoffs, {}, &Handoff::triangle);
    text += fmt::format(", only triangles {} to {}", first.triangle, last.triangle);
  }
  const auto known = [&](StageId stage) { return trace.queues.known(stage); };
  if (!std::ranges::all_of(trace.queues.stages(), known)) text += ", without RTL stages' queues";
  return text + (trace.cut ? ", cut short by --trace-limit" : "");
}

void write_trace_json(std::ostream& out, const Trace& trace) {
  const std::string window = describe(trace);
  out << kTraceHead << R"name( (1 us is 1 cycle)"}})name";
  Events events(out);
  events.name("thread", kWindowProcess, kWindowProcess, "window");
  const Window cycles = trace.handoffs.empty() ? Window{0, 0} : extent(trace);
  events.add(FMT_COMPILE(R"({{"ph":"X","name":"{}","pid":{},"tid":{},"ts":{},"dur":{}}})"), window,
             kWindowProcess, kWindowProcess, cycles.first, cycles.last + 1 - cycles.first);
  const SlicedTrace sliced = slice_trace(trace);
  add_slices(events, sliced.slices);
  add_flows(events, sliced);
  add_counters(events, trace);
  out << "\n],"
      << fmt::format(R"("otherData":{{"version":1,"window":"{}","cut":{}}})", window, trace.cut)
      << "}\n";
}

}  // namespace rastersim
