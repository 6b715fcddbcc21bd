#pragma once

#include <functional>

#include "model/core/setting_table.h"
#include "tb/verify/blocks/block.h"

namespace rastersim::verify {

// The main function of a program about one block, called as PROGRAM BLOCK PATH [KEY=VALUE]...
// The keys are those of `table`, of the frame and of the machine. Returns the exit status.
int run_block_tool(int argc, char** argv, const char* usage, SettingTable& table,
                   const std::function<void(const Block&, const std::string& path)>& body);

}  // namespace rastersim::verify
