cmake_minimum_required(VERSION 3.25)
project(traversal CXX)

find_package(rastersim 0.1 REQUIRED COMPONENTS program)

add_executable(rastersim-strips main.cpp)
target_link_libraries(rastersim-strips PRIVATE rastersim::program)
