find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

rastersim_library(settings settings)
file(GLOB preset_files CONFIGURE_DEPENDS presets/*.toml)
rastersim_embed(rastersim_settings preset_files ${preset_files})
target_link_libraries(rastersim_settings
  PUBLIC rastersim::pipeline fmt::fmt tomlplusplus::tomlplusplus)

rastersim_library(workloads workloads workloads/*)
target_link_libraries(rastersim_workloads
  PUBLIC rastersim::settings
  PRIVATE glm::glm nlohmann_json::nlohmann_json)

find_package(CLI11 REQUIRED)
find_package(PNG REQUIRED)
find_package(spdlog REQUIRED)

rastersim_library(run run check pictures probe stats)
target_link_libraries(rastersim_run
  PUBLIC rastersim::workloads rastersim::golden rastersim::cosim Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json PNG::PNG PkgConfig::HWY)
# For the same SIMD targets as the pipeline.
set_source_files_properties(check/digest_sums.cpp PROPERTIES
  COMPILE_DEFINITIONS $<TARGET_PROPERTY:rastersim_pipeline,COMPILE_DEFINITIONS>)

add_subdirectory(report)

pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
rastersim_library(sweep sweep)
target_link_libraries(rastersim_sweep
  PUBLIC rastersim::run PRIVATE nlohmann_json::nlohmann_json PkgConfig::XXHASH)
target_compile_options(rastersim_sweep PRIVATE -O1)

# The whole program but its main.
rastersim_library(cli cli verify)
target_link_libraries(rastersim_cli
  PUBLIC rastersim::report rastersim::sweep PRIVATE CLI11::CLI11 spdlog::spdlog)
target_link_libraries(rastersim_cli
  PRIVATE rastersim::core_bench rastersim::verify nlohmann_json::nlohmann_json)
# Not -O0: the linker would take its copies of std::string's members for the whole program.
target_compile_options(rastersim_cli PRIVATE -O1)
set_source_files_properties(cli/command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS "RASTERSIM_VERSION=\"${PROJECT_VERSION}\"")

# What a main that calls run_program links to.
add_library(rastersim_program INTERFACE)
add_library(rastersim::program ALIAS rastersim_program)
target_link_libraries(rastersim_program INTERFACE rastersim::cli)

add_executable(rastersim main.cpp)
rastersim_configure(rastersim)
target_link_libraries(rastersim PRIVATE rastersim::program)
