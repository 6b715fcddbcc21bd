#pragma once

#include "model/pipeline/traversal/walk.h"

namespace rastersim {

// Turns a region into last-level tiles, by the machine's traversal.
class Walker : public Walk {
 public:
  Traversal& traversal() { return *traversal_; }

  // The same as b_transport for each in turn, but an offer may come before the acceptance of the
  // one before. They are of one draw, and at most kBatchRegions.
  virtual void accept(std::span<Transfer<Region>> transfers) = 0;

  // Tells it of the region that will be offered after those that it has been told of, so that they
  // can be one batch. Returns false if this one cannot. The triangle must last until it is offered.
  virtual bool foresee(const Region& region) = 0;

  // In place of b_transport, for each of those in turn. Returns the cycle of acceptance.
  virtual Cycle accept_foreseen(Cycle offered) = 0;

 protected:
  Walker(const sc_core::sc_module_name& name, const StageContext& context);

  std::unique_ptr<Traversal> traversal_;
};

std::unique_ptr<Filter<Region, Tile>> make_walker(const char* name, const StageContext& context);

}  // namespace rastersim
