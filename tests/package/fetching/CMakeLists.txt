cmake_minimum_required(VERSION 3.25)
project(fetching CXX)

include(../fetch.cmake)
FetchContent_MakeAvailable(rastersim)

add_subdirectory(../../../docs/examples/platform platform)
add_subdirectory(../../../docs/examples/traversal traversal)
