#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "sim/workloads/gltf/document.h"
#include "sim/workloads/readers/scalar.h"

namespace rastersim {

// A glTF accessor that has been checked against its buffer. It decodes an element when asked.
class Accessor {
 public:
  using Element = std::array<double, 4>;  // A component that it lacks is 1.

  // `reference` holds its index. It must have from `fewest` to `most` components.
  Accessor(GltfDocument& document, const JsonView& reference, int fewest, int most);

  Count size() const { return size_; }
  Scalar type() const { return type_; }
  Element operator[](Count index) const;

 private:
  void read_sparse(GltfDocument& document, const JsonView& sparse);

  Count size_ = 0;
  Scalar type_ = Scalar::kFloat;
  int components_ = 0;
  bool normalized_ = false;
  Count stride_ = 0;
  std::string_view bytes_;  // Empty if it is zero but for its sparse elements.
  std::vector<Count> sparse_indices_;
  std::string_view sparse_bytes_;
};

}  // namespace rastersim
