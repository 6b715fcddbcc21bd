#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/workloads/gltf/json_view.h"

namespace rastersim {

// A .gltf or .glb file: its JSON, and its buffers, which are read when they are first needed.
class GltfDocument {
 public:
  // Refuses other versions, and required extensions that change geometry in ways we cannot read.
  // Each further file that is read joins `files`.
  GltfDocument(std::filesystem::path path, std::vector<std::filesystem::path>& files);
  GltfDocument(const GltfDocument&) = delete;
  GltfDocument& operator=(const GltfDocument&) = delete;

  JsonView operator[](const std::string& key) const { return root_[key]; }
  const JsonView& root() const { return root_; }

  // The bytes of a bufferView, which last as long as the document.
  std::string_view bytes_of(const JsonView& view);

 private:
  JsonView parse();
  std::string_view read_buffer(const JsonView& buffer);

  std::filesystem::path path_;
  std::vector<std::filesystem::path>& files_;
  std::string bytes_;
  std::string_view binary_chunk_;
  JsonView root_;
  std::map<std::string, std::string> contents_;  // By file name, or by data URI's buffer.
  std::map<Count, std::string_view> buffers_;
};

}  // namespace rastersim
