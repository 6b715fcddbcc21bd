#pragma once

#include "model/pipeline/batch/triangle_block.h"
#include "model/pipeline/stage.h"

namespace rastersim {

// Drops triangles that are out of view, cuts those that cross a plane, and divides by w.
class Clip : public Filter<InputTriangle, ScreenTriangle> {
 public:
  struct Taken {
    int end;         // The block's first triangle that is still to come.
    Cycle accepted;  // That of the one before it.
  };

  // The same as offering the block's triangles from `first`, each as early as the link allows from
  // cycle `offered`, until one is accepted in cycle `until` or later. The rest must come next.
  virtual Taken accept(const InputBlock& block, int first, Cycle offered, Cycle until) = 0;

 protected:
  using Filter::Filter;
};

std::unique_ptr<Clip> make_clip(const char* name, const StageContext& context);

}  // namespace rastersim
