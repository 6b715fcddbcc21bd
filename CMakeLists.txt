cmake_minimum_required(VERSION 3.25)
project(rastersim VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A cycle-approximate SystemC model of a GPU raster pipeline")

option(RASTERSIM_TESTS "Build the tests and benchmarks" OFF)
option(RASTERSIM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RASTERSIM_WERROR "Treat compiler warnings as errors" OFF)
option(RASTERSIM_INSTALL "Add the rules to install" ${PROJECT_IS_TOP_LEVEL})
set(RASTERSIM_UP_TO program CACHE STRING "The last part to build: golden, pipeline or program")

set(rastersim_parts golden pipeline program)
list(FIND rastersim_parts "${RASTERSIM_UP_TO}" last_part)
if(last_part EQUAL -1)
  message(FATAL_ERROR "RASTERSIM_UP_TO must be golden, pipeline or program")
endif()
math(EXPR part_count "${last_part} + 1")
list(SUBLIST rastersim_parts 0 ${part_count} rastersim_parts)

include(cmake/Toolchain.cmake)
include(cmake/Embed.cmake)

add_subdirectory(model)
add_subdirectory(tb/dpi)
if(program IN_LIST rastersim_parts)
  add_subdirectory(tb)
  add_subdirectory(sim)
endif()

if(RASTERSIM_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
  endif()
endif()

if(RASTERSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
