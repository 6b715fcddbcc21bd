#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/workloads/readers/line_reader.h"
#include "sim/workloads/readers/scalar.h"

namespace rastersim {

struct PlyProperty {
  std::string name;
  Scalar type;
  std::optional<Scalar> length_type;  // Of a list.
};

struct PlyElement {
  std::string name;
  Count count;
  std::vector<PlyProperty> properties;
};

struct PlyHeader {
  std::optional<std::endian> byte_order;  // Of a binary file.
  std::vector<PlyElement> elements;
};

// Leaves the reader at the first byte of data.
PlyHeader read_ply_header(LineReader& lines);

}  // namespace rastersim
