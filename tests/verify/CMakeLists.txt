find_package(nlohmann_json REQUIRED)
rastersim_test(verify rastersim::verify nlohmann_json::nlohmann_json)
add_dependencies(verify_test rastersim)
