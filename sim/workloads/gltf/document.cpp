#include "sim/workloads/gltf/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/core/errors.h"
#include "sim/settings/input_file.h"
#include "sim/workloads/gltf/uri.h"
#include "sim/workloads/readers/scalar.h"

namespace rastersim {
namespace {

constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{1} << 32;
constexpr std::size_t kGlbHeaderBytes = 12;
constexpr std::size_t kChunkHeaderBytes = 8;

// Those that we read, then those that bear only on shading.
constexpr std::array<std::string_view, 8> kAcceptedExtensions{
    "KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_materials_", "KHR_texture_",
    "EXT_texture_",          "MSFT_texture_",           "KHR_lights_",    "KHR_technique"};

std::string other_version(const std::string& version) {
  return fmt::format("is glTF {}, and only glTF 2 is read", version);
}

std::size_t word_at(std::string_view bytes, std::size_t offset) {
  return read_number<std::uint32_t>(&bytes[offset]);
}

}  // namespace

GltfDocument::GltfDocument(std::filesystem::path path, std::vector<std::filesystem::path>& files)
    : path_(std::move(path)),
      files_(files),
      bytes_(read_input(path_, kMaxFileBytes)),
      root_(parse()) {
  // Files of the first version may give it as a number.
  const JsonView version = root_["asset"]["version"];
  const std::string number =
      version.is_number() ? fmt::format("{}", version.number()) : version.text();
  if (!number.starts_with('2')) root_.fail(other_version(one_line(number.substr(0, 8))));
  for (const JsonView& required : root_["extensionsRequired"].items()) {
    const std::string name = required.text();
    if (std::ranges::none_of(kAcceptedExtensions,
                             [&](auto start) { return name.starts_with(start); })) {
      root_.fail(fmt::format("requires the extension {}, which is not read; export without it",
                             quote(name)));
    }
  }
}

JsonView GltfDocument::parse() {
  const auto refuse = [&](const std::string& cause) {
    return InputError(path_.string() + ": " + cause);
  };
  std::string_view rest = bytes_;
  if (rest.empty()) throw refuse("is empty");
  if (!rest.starts_with("glTF")) return JsonView::parse(rest, path_.string());

  if (rest.size() < kGlbHeaderBytes) throw refuse("is cut off");
  if (word_at(rest, 4) != 2) throw refuse(other_version(std::to_string(word_at(rest, 4))));
  if (word_at(rest, 8) > rest.size()) throw refuse("is cut off");
  rest = rest.substr(kGlbHeaderBytes, word_at(rest, 8) - kGlbHeaderBytes);
  const auto take_chunk = [&](std::string_view type) -> std::string_view {
    if (rest.size() < kChunkHeaderBytes || rest.substr(4, type.size()) != type) return {};
    const std::string_view chunk = rest.substr(kChunkHeaderBytes, word_at(rest, 0));
    if (chunk.size() < word_at(rest, 0)) throw refuse("has a chunk that is cut off");
    rest.remove_prefix(kChunkHeaderBytes + chunk.size());
    return chunk;
  };
  const std::string_view json = take_chunk("JSON");
  if (json.empty()) throw refuse("has no JSON chunk");
  binary_chunk_ = take_chunk("BIN");
  return JsonView::parse(json, path_.string());
}

std::string_view GltfDocument::read_buffer(const JsonView& buffer) {
  const JsonView uri = buffer["uri"];
  if (!uri) return binary_chunk_;
  const std::string text = uri.text();
  if (text.starts_with("data:")) {
    std::optional<std::string> bytes = bytes_in_data_uri(text);
    if (!bytes) uri.fail("is not base64");
    return contents_[fmt::format("data:{}", buffers_.size())] = std::move(*bytes);
  }
  if (text.find("://") != std::string::npos) uri.fail("must name a local file, not " + quote(text));
  const std::filesystem::path file = path_.parent_path() / file_name_in_uri(text);
  const auto [content, fresh] = contents_.try_emplace(file.string());
  if (fresh) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) {
      uri.fail("names a file that is missing: " + one_line(file.string()));
    }
    content->second = read_input(file, kMaxFileBytes);
    files_.push_back(file);
  }
  return content->second;
}

std::string_view GltfDocument::bytes_of(const JsonView& view) {
  const Count index = view["buffer"].index_in(root_["buffers"]);
  if (!buffers_.contains(index)) {
    const JsonView buffer = root_["buffers"].item(index);
    const std::string_view bytes = read_buffer(buffer);
    const Count length = buffer["byteLength"].whole();
    if (length > std::ssize(bytes)) {
      buffer.fail(fmt::format("is cut off: it has {} of its {} bytes", bytes.size(), length));
    }
    buffers_[index] = bytes.substr(0, length);
  }
  const Count offset = view["byteOffset"].whole(0);
  const Count length = view["byteLength"].whole();
  if (offset + length > std::ssize(buffers_[index])) {
    view.fail("reaches past the end of its buffer");
  }
  return buffers_[index].substr(offset, length);
}

}  // namespace rastersim
