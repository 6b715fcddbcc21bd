#pragma once

#include <functional>
#include <memory>
#include <string>

#include "model/core/errors.h"
#include "model/pipeline/link/link.h"

namespace rastersim {

// A stage that will never answer. The simulation adds the state of each queue to the message.
class Hang : public CheckFailure {
 public:
  Hang(const std::string& message, Cycle when) : CheckFailure(message), cycle(when) {}

  Cycle cycle;
};

// One box of the block diagram.
class Stage : public sc_core::sc_module {
 public:
  // What it did since the last call. The stage is drained.
  virtual StageCounts take_counts() = 0;

  // A frame is about to start, and its links are watched or not as they will stay.
  virtual void begin_frame() {}

  // A line on its queue, for the report of a hang.
  virtual std::string state(Cycle cycle) const = 0;

 protected:
  explicit Stage(const sc_core::sc_module_name& name) : sc_core::sc_module(name) {}
};

// A stage with one input link and one output link.
template <class In, class Out>
class Filter : public Stage, public Receiver<In> {
 public:
  Sender<Out> out{"out"};

 protected:
  using Stage::Stage;
};

struct DepthStore;

// A stage copies what it needs of these while it is built.
struct StageContext {
  const FrameFormat& format;
  const Machine& machine;
  const DepthStore* store = nullptr;  // Null outside a pipeline.
};

template <class In, class Out>
using StageFactory =
    std::function<std::unique_ptr<Filter<In, Out>>(const char* name, const StageContext& context)>;

// Stages to build in place of the model's, such as RTL behind a transactor. Each may be empty.
struct StageOverrides {
  StageFactory<ScreenTriangle, Region> setup;
  StageFactory<Region, Tile> walker;
  StageFactory<Tile, Stamp> edge;
  StageFactory<Stamp, QuadGroup> quad;

  // An extra stage after each early-Z, such as a quad output. It has no statistics.
  StageFactory<ShaderGroup, ShaderGroup> before_shader;
};

}  // namespace rastersim
