#include "tb/unit/source.h"

namespace rastersim {

const std::vector<SourceFile>& rtl_files() {
  static const std::vector<SourceFile> files{
#include "rtl_files.inc"
  };
  return files;
}

const std::vector<SourceFile>& shim_files() {
  static const std::vector<SourceFile> files{
#include "shim_files.inc"
  };
  return files;
}

const std::vector<SourceFile>& waiver_files() {
  static const std::vector<SourceFile> files{
#include "waiver_files.inc"
  };
  return files;
}

}  // namespace rastersim
