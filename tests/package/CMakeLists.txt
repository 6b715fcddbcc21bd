# Users' programs are built here too, so that warnings and lint see them.
function(users_program name folder)
  add_executable(${name} ${PROJECT_SOURCE_DIR}/${folder}/main.cpp)
  rastersim_configure(${name})
  target_compile_options(${name} PRIVATE -O1)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()
users_program(example_platform docs/examples/platform rastersim::adapters rastersim::golden)
users_program(example_traversal docs/examples/traversal rastersim::program)
users_program(golden_only tests/package/golden_only rastersim::golden)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME Examples.Run COMMAND ${here}/examples.sh
         $<TARGET_FILE:example_platform> $<TARGET_FILE:example_traversal>)

# Sanitized libraries do not link into a user's program.
if(RASTERSIM_INSTALL AND NOT RASTERSIM_SANITIZE)
  add_test(NAME SlowPackage.Deb COMMAND ${here}/deb.sh ${PROJECT_BINARY_DIR})
  add_test(NAME SlowPackage.FetchContent COMMAND ${here}/fetch_content.sh)
  set_tests_properties(SlowPackage.Deb SlowPackage.FetchContent PROPERTIES TIMEOUT 3600)
endif()
