#pragma once

namespace rastersim {

// Parses the arguments and runs their command. Returns its exit status, or throws InputError.
int run_command_line(int argc, char** argv);

}  // namespace rastersim
