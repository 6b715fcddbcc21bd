rastersim_test(sweep rastersim::sweep)
add_dependencies(sweep_test rastersim)
