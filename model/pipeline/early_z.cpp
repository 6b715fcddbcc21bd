#include "model/pipeline/early_z.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/early_z.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/batch/early_z_tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

EarlyZ* new_early_z(const char* name, const StageContext& context, const EarlyZWiring& wiring) {
  return new BatchEarlyZ(name, context.format, context.machine, wiring);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(new_early_z);

std::unique_ptr<EarlyZ> make_early_z(const char* name, const StageContext& context,
                                     const EarlyZWiring& wiring) {
  return std::unique_ptr<EarlyZ>(HWY_DYNAMIC_DISPATCH(new_early_z)(name, context, wiring));
}

}  // namespace rastersim
#endif
