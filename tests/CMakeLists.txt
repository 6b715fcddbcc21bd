set(RASTERSIM_SCENES "" CACHE PATH "A folder of extra scenes for the tests and benchmarks")

find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support_sources})
rastersim_configure(test_support)
target_compile_options(test_support PRIVATE -O1)
target_link_libraries(test_support PUBLIC rastersim::golden rastersim::pipeline GTest::gmock)
set_property(SOURCE support/paths.cpp PROPERTY COMPILE_DEFINITIONS
  "RASTERSIM_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\""
  "RASTERSIM_BUILD_DIR=\"${PROJECT_BINARY_DIR}\""
  "RASTERSIM_SCENES=\"${RASTERSIM_SCENES}\"")

# A program NAME_test of the sources in the current folder, linked with the other arguments.
# CTest gives each test its own process. Suites whose names start with Slow need --full.
function(rastersim_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  rastersim_configure(${name}_test)
  target_compile_options(${name}_test PRIVATE -O1)
  target_link_libraries(${name}_test PRIVATE test_support ${ARGN})
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 1800)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
