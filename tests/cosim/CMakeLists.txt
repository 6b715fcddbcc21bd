rastersim_test(cosim rastersim::cosim)
