#include "sim/workloads/gltf/accessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "sim/workloads/load.h"

namespace rastersim {
namespace {

Scalar component_type(const JsonView& owner) {
  // OpenGL's numbers, which run in the order of Scalar.
  constexpr Count kByte = 5120;
  const JsonView code = owner["componentType"];
  const auto type = code.whole() - kByte;
  if (type < 0 || type > static_cast<int>(Scalar::kFloat)) code.fail("is not a component type");
  return static_cast<Scalar>(type);
}

int component_count(const JsonView& accessor, int fewest, int most) {
  constexpr std::array kNames{"SCALAR", "VEC2", "VEC3", "VEC4"};
  const auto count = std::ranges::find(kNames, accessor["type"].text()) - kNames.begin() + 1;
  if (count < fewest || count > most) {
    accessor["type"].fail(fmt::format("must be {}", kNames[fewest - 1]));
  }
  return static_cast<int>(count);
}

// `length` bytes from the owner's bufferView and byteOffset.
std::string_view bytes_of(GltfDocument& document, const JsonView& owner, Count length) {
  const std::string_view view =
      document.bytes_of(owner["bufferView"].lookup(document["bufferViews"]));
  const Count offset = owner["byteOffset"].whole(0);
  if (offset + length > std::ssize(view)) {
    owner.fail(
        fmt::format("needs {} bytes, but its bufferView has {}", offset + length, view.size()));
  }
  return view.substr(offset, length);
}

}  // namespace

Accessor::Accessor(GltfDocument& document, const JsonView& reference, int fewest, int most) {
  const JsonView accessor = reference.lookup(document["accessors"]);
  size_ = accessor["count"].whole();
  if (const auto excess = Load{.vertices = size_}.excess()) accessor.fail("has " + *excess);
  type_ = component_type(accessor);
  components_ = component_count(accessor, fewest, most);
  normalized_ = accessor["normalized"].flag();

  const Count element_bytes = components_ * size_of(type_);
  if (const JsonView view = accessor["bufferView"]) {
    const JsonView stride = view.lookup(document["bufferViews"])["byteStride"];
    stride_ = stride.whole(0) == 0 ? element_bytes : stride.whole();
    if (stride_ < element_bytes || stride_ > 252) {
      stride.fail(fmt::format("must be from {} to 252", element_bytes));
    }
    bytes_ = bytes_of(document, accessor, size_ == 0 ? 0 : (size_ - 1) * stride_ + element_bytes);
  } else if (!accessor["sparse"]) {
    accessor.fail("has no data");
  }
  if (const JsonView sparse = accessor["sparse"]) read_sparse(document, sparse);
}

void Accessor::read_sparse(GltfDocument& document, const JsonView& sparse) {
  const Count count = sparse["count"].whole();
  const Scalar index_type = component_type(sparse["indices"]);
  const std::string_view indices =
      bytes_of(document, sparse["indices"], count * size_of(index_type));
  sparse_bytes_ = bytes_of(document, sparse["values"], count * components_ * size_of(type_));
  for (Count i = 0; i < count; ++i) {
    const double index = read_scalar(&indices[i * size_of(index_type)], index_type);
    const Count least = i == 0 ? 0 : sparse_indices_.back() + 1;
    if (index_type == Scalar::kFloat || index < static_cast<double>(least) ||
        index >= static_cast<double>(size_)) {
      sparse["indices"].fail(
          "must be whole numbers that rise, and stay below the accessor's count");
    }
    sparse_indices_.push_back(static_cast<Count>(index));
  }
}

Accessor::Element Accessor::operator[](Count index) const {
  const char* bytes = bytes_.empty() ? nullptr : &bytes_[index * stride_];
  const auto sparse = std::ranges::lower_bound(sparse_indices_, index);
  if (sparse != sparse_indices_.end() && *sparse == index) {
    bytes = &sparse_bytes_[(sparse - sparse_indices_.begin()) * components_ * size_of(type_)];
  }
  Element element{1, 1, 1, 1};
  visit_scalar(type_, [&]<class Number>(Number zero) {
    for (int i = 0; i < components_; ++i) {
      element[i] = bytes == nullptr ? zero : read_number<Number>(bytes + i * sizeof zero);
      if (normalized_ && std::is_integral_v<Number>) {
        element[i] = std::max(element[i] / std::numeric_limits<Number>::max(), -1.0);
      }
    }
  });
  return element;
}

}  // namespace rastersim
