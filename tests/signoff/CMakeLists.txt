rastersim_test(signoff rastersim::dpi)
