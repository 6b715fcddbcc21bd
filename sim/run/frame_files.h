#pragma once

#include <optional>

#include "sim/pictures/color_target.h"
#include "sim/pictures/sample_owners.h"
#include "sim/run/output_folder.h"
#include "sim/run/run_observer.h"

namespace rastersim {

// Writes the pictures of each frame, and with `dump` its arrays. With several frames they are
// numbered, as color_0003.png, and the names without a number are copies of the last frame's.
class FrameFiles final : public RunObserver {
 public:
  FrameFiles(OutputFolder& folder, const FrameFormat& format, int frame_count, bool dump);

  void begin_frame(const Frame& frame, int index) override;
  void on_depth_results(std::span<const DepthResult> results) override;
  void end_frame(std::span<const DepthCode> depth, bool last) override;

  // The last finished frame's colour; empty before there is one.
  const Image& picture() const { return picture_; }

 private:
  void write(const std::string& name, bool last,
             const std::function<void(std::ostream&)>& contents);
  void write_arrays(std::span<const DepthCode> depth, bool last);

  OutputFolder& folder_;
  FrameFormat format_;
  bool numbered_;
  bool dump_;
  int index_ = 0;
  double clear_depth_ = 1;
  std::optional<ColorTarget> color_;
  std::optional<SampleOwners> owners_;
  Image picture_;
};

}  // namespace rastersim
