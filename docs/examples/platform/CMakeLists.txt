cmake_minimum_required(VERSION 3.25)
project(platform CXX)

find_package(rastersim 0.1 REQUIRED COMPONENTS pipeline)

add_executable(platform main.cpp)
target_link_libraries(platform PRIVATE rastersim::adapters rastersim::golden)
