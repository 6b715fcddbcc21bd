#include "sim/cli/program.h"

int main(int argc, char** argv) { return rastersim::run_program(argc, argv); }
