#pragma once

#include <vector>

#include "sim/check/passed_samples.h"

namespace rastersim {

// Which triangles passed at each sample, through all of a frame's passes. By row, then column, then
// sample.
class SampleOwners final : public Observer {
 public:
  explicit SampleOwners(const FrameFormat& format)
      : format_(format), ids_(format.sample_count(), -1), hits_(format.sample_count()) {}

  void on_depth_results(std::span<const DepthResult> results) override {
    for (const DepthResult& result : results) {
      for_each_passed(result, format_.samples, [&](Pixel x, Pixel y, int sample, DepthCode) {
        if (!format_.box().contains(x, y)) return;
        const Count index = (Count{y} * format_.width + x) * format_.samples + sample;
        ids_[index] = static_cast<std::int32_t>(result.triangle->tag.id);
        ++hits_[index];
      });
    }
  }

  const std::vector<std::int32_t>& ids() const { return ids_; }  // The last to pass, or -1.
  const std::vector<std::uint32_t>& hits() const { return hits_; }

 private:
  FrameFormat format_;
  std::vector<std::int32_t> ids_;
  std::vector<std::uint32_t> hits_;
};

}  // namespace rastersim
