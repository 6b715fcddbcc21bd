rastersim_test(adapters rastersim::adapters)
