cmake_minimum_required(VERSION 3.25)
project(golden_only CXX)

if(RASTERSIM_URL)
  include(../fetch.cmake)
endif()
find_package(rastersim REQUIRED COMPONENTS golden)

add_executable(golden_only main.cpp)
target_link_libraries(golden_only PRIVATE rastersim::golden)
