#include "model/pipeline/quad_emitter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/quad_emitter.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/batch/quad_tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

Filter<Stamp, QuadGroup>* new_quad_emitter(const char* name, const StageContext& context) {
  return new BatchQuadEmitter(name, context.format, context.machine);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(new_quad_emitter);

std::unique_ptr<Filter<Stamp, QuadGroup>> make_quad_emitter(const char* name,
                                                            const StageContext& context) {
  return std::unique_ptr<Filter<Stamp, QuadGroup>>(
      HWY_DYNAMIC_DISPATCH(new_quad_emitter)(name, context));
}

}  // namespace rastersim
#endif
