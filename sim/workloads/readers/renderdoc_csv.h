#pragma once

#include <string>
#include <vector>

#include "sim/workloads/readers/csv_export.h"
#include "sim/workloads/readers/line_reader.h"

namespace rastersim {

CsvExport read_renderdoc_csv(LineReader& lines, std::vector<std::string>& notes);

}  // namespace rastersim
