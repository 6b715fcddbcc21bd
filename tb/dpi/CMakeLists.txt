# The golden model as a shared library that exports only C functions, and needs no SystemC.
add_library(rastersim_dpi SHARED checked_triangle.cpp rastersim_dpi.cpp)
add_library(rastersim::dpi ALIAS rastersim_dpi)
rastersim_configure(rastersim_dpi)
target_link_libraries(rastersim_dpi PRIVATE rastersim::golden)
target_link_options(rastersim_dpi PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(rastersim_dpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
