#pragma once

#include "model/pipeline/traversal/walk.h"

namespace rastersim {

// Turns a region into last-level tiles, by the machine's traversal.
class Walker : public Walk {
 public:
  Traversal& traversal() { return *traversal_; }

  // The same as b_transport for each in turn, but that an offer may be no later than the last one's
  // acceptance. They are of one draw, and at most kBatchRegions.
  virtual void accept(std::span<Transfer<Region>> transfers) = 0;

 protected:
  Walker(const sc_core::sc_module_name& name, const StageContext& context);

  std::unique_ptr<Traversal> traversal_;
};

std::unique_ptr<Filter<Region, Tile>> make_walker(const char* name, const StageContext& context);

}  // namespace rastersim
