#pragma once

#include <vector>

#include "model/pipeline/early_z.h"
#include "model/pipeline/stats/latencies.h"

namespace rastersim {

// Stands for the shader cores. It packs one draw's quads into a warp, which closes when it is full,
// when another draw comes, or at its timeout, and can start in the next cycle.
class ShaderSink final : public Stage, public Receiver<ShaderGroup> {
 public:
  ShaderSink(const sc_core::sc_module_name& name, const StageContext& context, Latencies& latencies,
             ShaderExits& exits);

  // Records each exit in `log`, unless that is null.
  void watch(EventLog* log, int engine) {
    log_ = log;
    engine_ = engine;
  }

  StageCounts take_counts() override;
  std::string state(Cycle cycle) const override { return warps_.state(cycle); }

 private:
  // The part of a group that is in the open warp.
  struct Member {
    TriangleId triangle;
    int quads;
    Cycle entered;
    Cycle emitted;
  };
  struct WatchedMember {
    TriangleTag tag;
    Box box;
    LaneMask lanes;
  };

  void b_transport(Transfer<ShaderGroup>& transfer, sc_core::sc_time& unused) override;
  void advance(Cycle cycle) override;
  Cycle drain(Cycle cycle) override;

  Cycle open_warp(const Triangle& triangle, Cycle cycle);
  void launch(Cycle closed, bool last_group_goes_on);
  void watch_member(const ShaderGroup& group, int skipped, int quads);

  Machine::ShaderCores settings_;
  Latencies& latencies_;
  ShaderExits& exits_;
  IssueSlot slot_;
  Buffer warps_;

  std::vector<Member> members_;
  int member_count_ = 0;
  int room_ = 0;  // For quads in the open warp; 0 if none is open.
  Cycle opened_ = 0;
  const DrawContext* draw_ = nullptr;
  int cycles_per_quad_ = 0;
  Cycle warp_cycles_ = 0;

  EventLog* log_ = nullptr;
  int engine_ = 0;
  std::vector<WatchedMember> watched_;
};

}  // namespace rastersim
