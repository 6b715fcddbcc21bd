#pragma once

#include "model/pipeline/edge_unit.h"
#include "model/pipeline/quad_emitter.h"
#include "model/pipeline/walker.h"
#include "tb/cosim/end_pins.h"

// All that the transactor and the scoreboard know of each stage.
namespace rastersim {

template <StageId Id, class Input, class Output, auto Model, class Pins = LinkPins<Output>>
struct StageDescription {
  static constexpr StageId kId = Id;
  static constexpr auto kMakeModel = Model;
  using In = Input;
  using Out = Output;
  using OutPins = Pins;
};

using SetupStage = StageDescription<StageId::kSetup, ScreenTriangle, Region, make_setup, SetupPins>;
using WalkerStage = StageDescription<StageId::kWalker, Region, Tile, make_walker>;
using EdgeStage = StageDescription<StageId::kEdge, Tile, Stamp, make_edge_unit>;
using QuadStage = StageDescription<StageId::kQuad, Stamp, QuadGroup, make_quad_emitter>;

template <class Item>
void drive(const LinkPins<Item>& pins, const Item& item) {
  pins.visit(Drive{}, item, *item.triangle);
}
inline void drive(const LinkPins<ScreenTriangle>& pins, const ScreenTriangle& item) {
  pins.drive(item);
}

// An item in a form that outlasts its offer, and back.
template <class Item>
const Item& value_of(const Item& item) {
  return item;  // NOLINT(bugprone-return-const-ref-from-parameter): no caller has a temporary.
}
inline GroupValue value_of(const QuadGroup& group) { return {*group.stamp, group.lanes}; }

template <class Value>
const Value& item_of(const Value& value) {
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): likewise.
}
inline QuadGroup item_of(const GroupValue& group) { return {&group, group.lanes}; }

}  // namespace rastersim
