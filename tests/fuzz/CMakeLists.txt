# Built here too, so that warnings and lint see it without clang.
find_package(glm REQUIRED)
add_library(fuzz_target OBJECT text_readers.cpp)
rastersim_configure(fuzz_target)
target_link_libraries(fuzz_target PRIVATE glm::glm)

add_test(NAME SlowFuzz.TextReaders
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${CMAKE_CURRENT_BINARY_DIR})
