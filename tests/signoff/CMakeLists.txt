rastersim_test(signoff rastersim::dpi rastersim::unit)
add_dependencies(signoff_test rastersim_vectors rastersim_mutants)

# These run only other people's programs, which the sanitizers do not see into.
if(RASTERSIM_SANITIZE)
  target_compile_definitions(signoff_test PRIVATE RASTERSIM_SANITIZED)
  return()
endif()

# A test for each row of a table, which runs the script on the row's name.
function(test_each_row table suite script)
  set(table ${PROJECT_SOURCE_DIR}/${table})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  file(STRINGS ${table} rows REGEX "^[a-z]")
  foreach(row IN LISTS rows)
    string(REGEX MATCH "^[a-z0-9_]+" name "${row}")
    string(REGEX REPLACE "^(.*)\\.slow_" "Slow\\1." test ${suite}.${name})
    add_test(NAME ${test} COMMAND ${PROJECT_SOURCE_DIR}/scripts/${script} ${name})
    set_tests_properties(${test} PROPERTIES
      TIMEOUT 3600 ENVIRONMENT RASTERSIM_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endfunction()

test_each_row(tb/formal/proofs.txt Proofs prove)
test_each_row(tb/mutation/mutants.txt SlowMutants mutate)
