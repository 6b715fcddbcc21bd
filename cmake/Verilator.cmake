# Finds Verilator, and compiles units into the program.

find_program(RASTERSIM_VERILATOR verilator_bin REQUIRED DOC "Verilator's binary")
execute_process(COMMAND ${RASTERSIM_VERILATOR} --getenv VERILATOR_ROOT
  OUTPUT_VARIABLE verilator_root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

# Adds the named stages' RTL to a target, with the default machine's parameters. A name
# such as checked_edge stands for that stage with its assertions.
function(rastersim_prebuilt_units target)
  set(sources "")
  foreach(stage IN LISTS ARGN)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/prebuilt/${stage})
    add_custom_command(OUTPUT ${folder}/unit.cpp ${folder}/runtime.cpp VERBATIM
      DEPENDS rastersim_prebuild ${RASTERSIM_VERILATOR} COMMENT "Verilating ${stage}"
      COMMAND ${CMAKE_COMMAND} -E env RASTERSIM_VERILATOR=${RASTERSIM_VERILATOR}
              $<TARGET_FILE:rastersim_prebuild> ${stage} ${folder})
    list(APPEND sources ${folder}/unit.cpp)
  endforeach()
  list(APPEND sources ${folder}/runtime.cpp)
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} SYSTEM PRIVATE
    ${verilator_root}/include ${verilator_root}/include/vltstd)
  # Vector loads of words that were just stored one by one stall, and cost more than they save.
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-O2;-fno-tree-vectorize;-w")
  target_compile_options(${target} PRIVATE -ffile-prefix-map=${PROJECT_BINARY_DIR}/=)
  target_link_libraries(${target} PRIVATE Threads::Threads)
endfunction()
