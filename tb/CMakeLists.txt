include(${PROJECT_SOURCE_DIR}/cmake/Verilator.cmake)

# Builds and clocks RTL. It is free of SystemC.
rastersim_library(unit unit)
target_link_libraries(rastersim_unit PUBLIC rastersim::core PRIVATE ${CMAKE_DL_LIBS})

set(rtl_list ${PROJECT_SOURCE_DIR}/rtl/raster.f)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rtl_list})
file(STRINGS ${rtl_list} rtl_files)
list(TRANSFORM rtl_files PREPEND ${PROJECT_SOURCE_DIR}/rtl/)
rastersim_embed(rastersim_unit rtl_files ${rtl_files})
file(GLOB shim_files CONFIGURE_DEPENDS unit/shim/*)
rastersim_embed(rastersim_unit shim_files ${shim_files})
rastersim_embed(rastersim_unit waiver_files ${PROJECT_SOURCE_DIR}/rtl/waivers.toml)

target_compile_options(rastersim_unit PRIVATE -O1)  # Nothing here is worth the optimizer's time.

add_executable(rastersim_prebuild unit/prebuild/main.cpp)
rastersim_configure(rastersim_prebuild)
target_link_libraries(rastersim_prebuild PRIVATE rastersim::unit)
set_target_properties(rastersim_prebuild PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

rastersim_library(prebuilt prebuilt)
target_link_libraries(rastersim_prebuilt PUBLIC rastersim::unit)
rastersim_prebuilt_units(rastersim_prebuilt setup walker edge quad
  checked_setup checked_walker checked_edge checked_quad)

rastersim_library(cosim cosim)
target_link_libraries(rastersim_cosim PUBLIC rastersim::prebuilt rastersim::pipeline)

rastersim_library(core_bench core_bench)
target_link_libraries(rastersim_core_bench PUBLIC rastersim::cosim rastersim::golden)

# The bench. It knows the golden model and the pins, and nothing of the pipeline.
find_package(fmt REQUIRED)
rastersim_library(verify verify verify/*)
target_link_libraries(rastersim_verify PUBLIC rastersim::prebuilt rastersim::golden PRIVATE fmt::fmt)
target_compile_options(rastersim_verify PRIVATE -O1)

# Programs about one block: its vectors, and the runner of scripts/mutate.
rastersim_library(tool tool)
target_link_libraries(rastersim_tool PUBLIC rastersim::verify fmt::fmt)
add_executable(rastersim_vectors vectors/main.cpp)
add_executable(rastersim_mutants mutation/main.cpp)
foreach(target rastersim_tool rastersim_vectors rastersim_mutants)
  target_compile_options(${target} PRIVATE -O1)
endforeach()
foreach(target rastersim_vectors rastersim_mutants)
  rastersim_configure(${target})
  target_link_libraries(${target} PRIVATE rastersim::tool)
endforeach()
