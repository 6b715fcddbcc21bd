#include "model/pipeline/setup.h"

namespace rastersim {

std::unique_ptr<Filter<ScreenTriangle, Region>> make_setup(const char* name,
                                                           const StageContext& context) {
  return std::make_unique<Setup>(name, context.format, context.machine, context.store);
}

}  // namespace rastersim
