#include "sim/run/frame_files.h"

#include <fmt/core.h>

#include <future>

#include "sim/pictures/depth_picture.h"
#include "sim/pictures/npy.h"

namespace rastersim {

FrameFiles::FrameFiles(OutputFolder& folder, const FrameFormat& format, int frame_count, bool dump)
    : folder_(folder), format_(format), numbered_(frame_count > 1), dump_(dump) {
  for (const char* name : {"color.png", "depth.png"}) folder.expect(name);
  if (!dump) return;
  for (const char* name : {"depth.npy", "ids.npy", "hits.npy"}) folder.expect(name);
}

void FrameFiles::begin_frame(const Frame& frame, int index) {
  index_ = index;
  clear_depth_ = frame.passes.empty() ? 1 : frame.passes.back().clear_depth;
  color_.emplace(frame, format_);
  if (dump_) owners_.emplace(format_);
}

void FrameFiles::on_depth_results(std::span<const DepthResult> results) {
  color_->on_depth_results(results);
  if (owners_) owners_->on_depth_results(results);
}

void FrameFiles::end_frame(std::span<const DepthCode> depth, bool last) {
  std::future<void> rest = std::async(std::launch::async, [&] {
    const Image picture = depth_picture(depth, format_, clear_depth_);
    write("depth.png", last, [&](std::ostream& out) { write_png(out, picture); });
    if (dump_) write_arrays(depth, last);
  });
  picture_ = color_->resolve();
  color_.reset();
  write("color.png", last, [this](std::ostream& out) { write_png(out, picture_); });
  rest.get();
  owners_.reset();
}

void FrameFiles::write_arrays(std::span<const DepthCode> depth, bool last) {
  const auto array = [&](const char* name, NpyType type, std::span<const std::byte> bytes) {
    write(name, last, [&](std::ostream& out) { write_npy(out, format_, type, bytes); });
  };
  const bool floats = format_.depth_format == DepthFormat::kD32f;
  array("depth.npy", floats ? NpyType::kFloat32 : NpyType::kUint32, std::as_bytes(depth));
  array("ids.npy", NpyType::kInt32, std::as_bytes(std::span(owners_->ids())));
  array("hits.npy", NpyType::kUint32, std::as_bytes(std::span(owners_->hits())));
}

void FrameFiles::write(const std::string& name, bool last,
                       const std::function<void(std::ostream&)>& contents) {
  if (!numbered_) return folder_.write(name, contents);
  const std::string numbered =
      std::string(name).insert(name.find('.'), fmt::format("_{:04}", index_));
  folder_.write(numbered, contents);
  if (last) folder_.copy(numbered, name);
}

}  // namespace rastersim
