rastersim_test(cosim rastersim::core_bench rastersim::workloads)
