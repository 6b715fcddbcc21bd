rastersim_test(settings rastersim::workloads)
