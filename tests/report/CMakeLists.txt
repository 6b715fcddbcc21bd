find_package(nlohmann_json REQUIRED)
rastersim_test(report rastersim::report nlohmann_json::nlohmann_json)
add_dependencies(report_test rastersim)
