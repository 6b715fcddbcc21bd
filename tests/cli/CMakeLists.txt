add_executable(own_program own_program/main.cpp)
rastersim_configure(own_program)
target_compile_options(own_program PRIVATE -O1)
target_link_libraries(own_program PRIVATE rastersim::cli)

find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
rastersim_test(cli nlohmann_json::nlohmann_json PNG::PNG)
add_dependencies(cli_test rastersim own_program)
