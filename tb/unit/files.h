#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "model/core/errors.h"

// Whole files. Both calls throw InputError.
namespace rastersim {

inline std::string read_text(const std::filesystem::path& path) {
  const std::ifstream in(path, std::ios::binary);
  if (!in) throw InputError("cannot read " + path.string());
  return (std::ostringstream() << in.rdbuf()).str();
}

inline void write_text(const std::filesystem::path& path, const std::string& text) {
  std::ofstream out(path, std::ios::binary);
  if (!(out << text).flush()) throw InputError("cannot write " + path.string());
}

}  // namespace rastersim
