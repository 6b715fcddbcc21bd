#pragma once

#include "model/pipeline/batch/triangle_block.h"
#include "model/pipeline/stage.h"

namespace rastersim {

// Drops triangles that are out of view, cuts those that cross a plane, and divides by w.
class Clip : public Filter<InputTriangle, ScreenTriangle> {
 public:
  // The same as offering each in turn as early as the link allows, from cycle `offered`. Returns
  // the cycle in which the last is accepted.
  virtual Cycle accept(const InputBlock& block, Cycle offered) = 0;

 protected:
  using Filter::Filter;
};

std::unique_ptr<Clip> make_clip(const char* name, const StageContext& context);

}  // namespace rastersim
