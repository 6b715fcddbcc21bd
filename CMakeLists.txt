cmake_minimum_required(VERSION 3.25)
project(rastersim VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A cycle-approximate SystemC model of a GPU raster pipeline")

option(RASTERSIM_TESTS "Build the tests and benchmarks" OFF)
option(RASTERSIM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RASTERSIM_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Toolchain.cmake)

add_subdirectory(model)
add_subdirectory(tb)
add_subdirectory(tb/dpi)
add_subdirectory(sim)

if(RASTERSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
