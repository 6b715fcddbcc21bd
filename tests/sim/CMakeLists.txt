rastersim_test(sim rastersim::run)
