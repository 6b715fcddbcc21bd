#pragma once

#include <vector>

#include "sim/report/timeline.h"

namespace rastersim {

// Where on the screen, when, and in which draws one frame's work was done.
class FrameProfile final : public Observer {
 public:
  static constexpr Pixel kMaxCellsPerSide = 128;

  // A square of the screen that holds whole last-level tiles.
  struct Cell {
    Cycle edge_cycles = 0;  // In which the edge stage was busy or blocked with its tiles.
    Count samples_passed = 0;
    Count lanes_shaded = 0;  // With the helpers.
    Count helpers = 0;
    Count hiz_kills = 0;
  };

  FrameProfile(const FrameFormat& format, const Machine& machine);

  bool wants_handoffs() const override { return true; }
  void on_handoffs(std::span<const Handoff> handoffs) override;
  void on_depth_results(std::span<const DepthResult> results) override;

  // Call it before reading, with the frame's length.
  void finish(Cycle cycles) { timeline_.finish(cycles); }

  Pixel cell_size() const { return Pixel{1} << cell_shift_; }
  int columns() const { return columns_; }
  const std::vector<Cell>& cells() const { return cells_; }  // Row by row.
  const Queues& queues() const { return queues_; }
  const Timeline& timeline() const { return timeline_; }

  // How much later each draw's items made the latest event so far. Draws overlap in the pipeline,
  // and this charges each cycle to one. It ends with the last draw that has a triangle.
  const std::vector<Cycle>& draw_cycles() const { return draw_cycles_; }

 private:
  Cell& cell_at(Pixel x, Pixel y);
  void add_to_cell(const Handoff& handoff);

  int samples_;
  bool hiz_;
  int cell_shift_;
  int columns_;
  int rows_;
  std::vector<Cell> cells_;
  Queues queues_;
  Timeline timeline_;
  std::vector<Cycle> draw_cycles_;
  Cycle reached_ = 0;
};

}  // namespace rastersim
