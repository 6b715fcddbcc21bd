rastersim_test(model)
