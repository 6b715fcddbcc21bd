#include "model/pipeline/edge_unit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/edge_unit.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/batch/edge_tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

Filter<Tile, Stamp>* new_edge_unit(const char* name, const StageContext& context) {
  return new BatchEdgeUnit(name, context);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(new_edge_unit);

std::unique_ptr<Filter<Tile, Stamp>> make_edge_unit(const char* name, const StageContext& context) {
  return std::unique_ptr<Filter<Tile, Stamp>>(HWY_DYNAMIC_DISPATCH(new_edge_unit)(name, context));
}

}  // namespace rastersim
#endif
