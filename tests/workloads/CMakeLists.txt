find_package(glm REQUIRED)
rastersim_test(workloads rastersim::workloads glm::glm)
