# Gives a target the file NAME.inc to include: an initializer {"file name", "text"}, for each of the
# other arguments.
function(rastersim_embed target name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(initializers "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME file_name)
    file(READ ${path} text)
    string(APPEND initializers "{\"${file_name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "@initializers@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
