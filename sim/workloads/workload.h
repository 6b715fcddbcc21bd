#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "model/core/frame.h"
#include "sim/settings/settings.h"
#include "sim/workloads/load.h"

namespace rastersim {

struct Scene;

// Something to draw. Loading needs no settings, so one load serves every point of a sweep. Copies
// share what was loaded.
class Workload {
 public:
  // `name` is a file, gen:random, gen:grid, gen:layers, or builtin, which an empty name means too.
  // Throws InputError with the file, the line and the cause.
  explicit Workload(const std::string& name);

  const std::string& name() const { return name_; }
  int frame_count() const;

  // Depends on no machine setting, and leaves no Cull::kAuto. Throws InputError if the settings
  // make no frame, as with too many triangles.
  Frame frame(const Settings& settings, int index = 0) const;

  // The size of a frame, without making it. Throws InputError as frame() does.
  Load load(const Settings& settings) const;

  // Every file that was read.
  const std::vector<std::filesystem::path>& files() const;

  // What the user should know about the files, such as lines that were skipped. One line each.
  const std::vector<std::string>& notes() const;

 private:
  std::string name_;
  std::shared_ptr<const Scene> scene_;
};

}  // namespace rastersim
