#pragma once

#include "model/pipeline/traversal/walk.h"

namespace rastersim {

// Turns a region into last-level tiles, by the machine's traversal.
class Walker final : public Walk {
 public:
  Walker(const sc_core::sc_module_name& name, const StageContext& context);

  Traversal& traversal() { return *traversal_; }

 private:
  void b_transport(Transfer<Region>& transfer, sc_core::sc_time& unused) override;

  std::unique_ptr<Traversal> traversal_;
};

std::unique_ptr<Filter<Region, Tile>> make_walker(const char* name, const StageContext& context);

}  // namespace rastersim
