#include "model/pipeline/event_log.h"

#include <algorithm>
#include <cstring>
#include <ctime>
#include <utility>

namespace rastersim {
namespace {

constexpr std::size_t kHandoffBatch = 4096;
constexpr std::size_t kDepthsInBatch = 65536;

// Copies `count` values to `next`, and moves that past them.
template <class Value>
const Value* append(Value*& next, const Value* values, int count) {
  for (int i = 0; i < count; ++i) next[i] = values[i];
  return std::exchange(next, next + count);
}

}  // namespace

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

EventLog::EventLog(const FrameFormat& format, const Machine& machine)
    : samples_(format.samples),
      footprint_(machine.footprint()),
      batch_(std::max<std::size_t>(kDepthsInBatch / (kMaxLanes * samples_), 256)) {
  triangles_.reserve(batch_);
  masks_.resize(batch_ * samples_ * 3);
  depths_.resize(batch_ * samples_ * kMaxLanes);
}

void EventLog::begin(std::span<Observer* const> observers, Cycle origin) {
  observers_.assign(observers.begin(), observers.end());
  origin_ = origin;
  observer_seconds_ = 0;
}

bool EventLog::wants_handoffs() const {
  return std::ranges::any_of(observers_, &Observer::wants_handoffs);
}

void EventLog::handoff(StageId receiver, int engine, const InputTriangle& item,
                       const HandoffCycles& cycles) {
  handoff(receiver, engine, {item.draw, item.id, 0, 0}, {}, 0, cycles);
}

void EventLog::handoff(StageId receiver, int engine, const ScreenTriangle& item,
                       const HandoffCycles& cycles) {
  handoff(receiver, engine, item.tag, item.bounds, 0, cycles);
}

void EventLog::handoff(StageId receiver, int engine, const Region& item,
                       const HandoffCycles& cycles) {
  handoff(receiver, engine, item.triangle->tag, item.box, 0, cycles);
}

void EventLog::handoff(StageId receiver, int engine, const Tile& item,
                       const HandoffCycles& cycles) {
  handoff(receiver, engine, item.triangle->tag, item.box, item.inside ? ~LaneMask{0} : 0, cycles);
}

void EventLog::handoff(StageId receiver, int engine, const Stamp& item,
                       const HandoffCycles& cycles) {
  handoff(receiver, engine, item.triangle->tag, footprint_at(item.x, item.y),
          any_sample(item.coverage), cycles);
}

void EventLog::handoff(StageId receiver, int engine, const QuadGroup& item,
                       const HandoffCycles& cycles) {
  const Stamp& stamp = *item.stamp;
  handoff(receiver, engine, stamp.triangle->tag, footprint_at(stamp.x, stamp.y), item.lanes,
          cycles);
}

void EventLog::handoff(StageId receiver, int engine, const ShaderGroup& item,
                       const HandoffCycles& cycles) {
  const Stamp& stamp = *item.stamp;
  handoff(receiver, engine, stamp.triangle->tag, footprint_at(stamp.x, stamp.y),
          any_sample(item.live), cycles);
}

void EventLog::handoff(StageId receiver, int engine, const TriangleTag& tag, Box box,
                       LaneMask lanes, const HandoffCycles& cycles) {
  handoffs_.push_back({receiver, engine, tag.draw->index, tag.id, tag.piece, box, lanes,
                       HandoffCycles{cycles.issued - origin_, cycles.offered - origin_,
                                     cycles.accepted - origin_}});
  if (handoffs_.size() == kHandoffBatch) flush();
}

void EventLog::depth_result(const Stamp& stamp, int engine, Cycle cycle, bool late,
                            const SampleMasks& decided, const SampleMasks& passed,
                            const DepthCode* depths, int stride) {
  const TriangleTag& tag = stamp.triangle->tag;
  if (triangles_.empty() || triangles_.back().tag.id != tag.id ||
      triangles_.back().tag.piece != tag.piece) {
    triangles_.push_back(*stamp.triangle);
  }
  LaneMask* masks = &masks_[results_.size() * samples_ * 3];
  DepthCode* codes = &depths_[results_.size() * samples_ * kMaxLanes];
  for (int lane = 0; lane < samples_ * stride; lane += kBlockLanes) {
    std::memcpy(codes + lane, depths + lane, kBlockLanes * sizeof(DepthCode));
  }
  results_.push_back({&triangles_.back(), stamp.x, stamp.y, stamp.origin, engine, cycle - origin_,
                      late, append(masks, stamp.coverage.data(), samples_),
                      append(masks, decided.data(), samples_),
                      append(masks, passed.data(), samples_), codes, stride});
  if (results_.size() == batch_) flush();
}

void EventLog::flush() {
  if (handoffs_.empty() && results_.empty()) return;
  const double start = thread_seconds();
  for (Observer* observer : observers_) {
    observer->on_handoffs(handoffs_);
    observer->on_depth_results(results_);
  }
  handoffs_.clear();
  results_.clear();
  triangles_.clear();
  observer_seconds_ += thread_seconds() - start;
}

LaneMask EventLog::any_sample(const SampleMasks& masks) const {
  LaneMask any = 0;
  for (int sample = 0; sample < samples_; ++sample) any |= masks[sample];
  return any;
}

}  // namespace rastersim
