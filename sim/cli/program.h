#pragma once

namespace rastersim {

// The whole of `rastersim`; returns the exit status. A main of your own can call it after
// add_traversal_policy(), and every command then knows the policy. It brings its own sc_main.
int run_program(int argc, char** argv);

}  // namespace rastersim
