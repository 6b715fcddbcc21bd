#include "sim/sweep/golden_group.h"

#include <cstring>

#include "sim/run/simulate.h"

namespace rastersim {
namespace {

void put(std::string& bytes, std::span<const std::uint64_t> words) {
  bytes.append(reinterpret_cast<const char*>(words.data()), words.size_bytes());
}

void take(std::string_view& bytes, std::span<std::uint64_t> words) {
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(words.data()), words.size_bytes()));
}

}  // namespace

Settings without_machine(Settings settings) {
  settings.machine = {};
  return settings;
}

std::string GoldenGroup::render_golden() const {
  std::string bytes;
  for (const FrameDigest& digest : golden_digests(*workload, settings, frames)) {
    put(bytes, std::array<std::uint64_t, 2>{digest.depth_image, digest.triangles.size()});
    put(bytes, digest.triangles);
  }
  return bytes;
}

void GoldenGroup::take_golden(std::string_view bytes) {
  while (!bytes.empty()) {
    std::array<std::uint64_t, 2> head{};
    take(bytes, head);
    take(bytes, golden.emplace_back(std::vector<std::uint64_t>(head[1]), head[0]).triangles);
    checksum = golden.back().checksum(checksum);
  }
}

}  // namespace rastersim
