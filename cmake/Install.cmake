# What `cmake --install` gives. Each part has its own file of targets, so that a user of the golden
# model needs none of the later parts' libraries.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/rastersim)
set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/rastersim)
set(data_dir ${CMAKE_INSTALL_DATADIR}/rastersim)

function(rastersim_install_part part)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;HEADERS")
  foreach(name IN LISTS arg_LIBRARIES)
    set_target_properties(rastersim_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS rastersim_${name} EXPORT ${part} INCLUDES DESTINATION ${include_dir})
  endforeach()
  install(EXPORT ${part} NAMESPACE rastersim:: DESTINATION ${package_dir})
  foreach(folder IN LISTS arg_HEADERS)
    file(GLOB_RECURSE headers RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.h)
    foreach(header IN LISTS headers)
      cmake_path(GET header PARENT_PATH place)
      install(FILES ${header} DESTINATION ${include_dir}/${place})
    endforeach()
  endforeach()
endfunction()

rastersim_install_part(golden LIBRARIES core golden dpi HEADERS model/core model/golden tb/dpi)
install(DIRECTORY tb/dpi DESTINATION ${data_dir}
        FILES_MATCHING PATTERN *.sv PATTERN rastersim_dpi.h)

if(TARGET rastersim_pipeline)
  rastersim_install_part(pipeline
    LIBRARIES pipeline adapters HEADERS model/pipeline model/adapters)
endif()

if(TARGET rastersim)
  rastersim_install_part(program
    LIBRARIES unit prebuilt cosim core_bench verify settings workloads run report sweep cli program
    HEADERS sim tb/unit tb/prebuilt tb/cosim tb/core_bench tb/verify)
  install(TARGETS rastersim)
  install(DIRECTORY sim/presets sim/studies rtl DESTINATION ${data_dir})
  install(PROGRAMS scripts/array.sbatch DESTINATION ${data_dir}/scripts)
  # The program holds a copy of D3.
  install(FILES ${RASTERSIM_D3_LICENCE} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright-d3)
endif()

# Beside rtl/, as in the source, so that links between them hold.
install(DIRECTORY docs DESTINATION ${data_dir})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${data_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

configure_file(cmake/rastersim-config.cmake.in package/rastersim-config.cmake @ONLY)
write_basic_package_version_file(package/rastersim-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})
