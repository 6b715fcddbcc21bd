#pragma once

#include "model/pipeline/queued_stage.h"

namespace rastersim {

// Drops triangles that are out of view, cuts those that cross a plane, and divides by w.
class Clip final : public QueuedStage<InputTriangle, ScreenTriangle, SharedSlot> {
 public:
  Clip(const sc_core::sc_module_name& name, const StageContext& context);

 private:
  void b_transport(Transfer<InputTriangle>& transfer, sc_core::sc_time& unused) override;
  Cycle cut(const InputTriangle& input);

  SharedSlot::Share triangle_cost_;
  Cycle cut_cycles_;
  Polygon polygon_;
};

}  // namespace rastersim
