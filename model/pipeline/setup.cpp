#include "model/pipeline/setup.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pipeline/setup.cpp"
#include <hwy/foreach_target.h>

#include "model/pipeline/setup-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

Filter<ScreenTriangle, Region>* new_setup(const char* name, const StageContext& context) {
  return new Setup(name, context);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastersim {

HWY_EXPORT(new_setup);

std::unique_ptr<Filter<ScreenTriangle, Region>> make_setup(const char* name,
                                                           const StageContext& context) {
  return std::unique_ptr<Filter<ScreenTriangle, Region>>(
      HWY_DYNAMIC_DISPATCH(new_setup)(name, context));
}

}  // namespace rastersim
#endif
