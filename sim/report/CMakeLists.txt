find_file(RASTERSIM_D3 d3.min.js PATHS /usr/share/javascript/d3 REQUIRED
          DOC "D3 version 3, from libjs-d3")
find_file(RASTERSIM_D3_LICENCE copyright PATHS /usr/share/doc/libjs-d3 NO_DEFAULT_PATH REQUIRED
          DOC "The licence notice of D3")
find_library(RASTERSIM_B64 b64 REQUIRED)

# Defines assets::NAME as the text of the files, one after another.
function(embed name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  string(APPEND definitions "constinit const std::string_view ${name} = R\"asset(")
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    string(APPEND definitions "${text}")
  endforeach()
  set(definitions "${definitions})asset\"sv;\n" PARENT_SCOPE)
endfunction()

set(definitions "")
foreach(folder common run sweep)
  file(GLOB ${folder}_scripts CONFIGURE_DEPENDS web/${folder}/*.js)
endforeach()
embed(kPage web/page.html)
embed(kStyle web/page.css)
embed(kLibrary ${RASTERSIM_D3})
embed(kLicence ${RASTERSIM_D3_LICENCE})
embed(kRunScript ${common_scripts} ${run_scripts})
embed(kSweepScript ${common_scripts} ${sweep_scripts})
file(CONFIGURE OUTPUT assets.cpp @ONLY CONTENT [[
#include "sim/report/assets.h"
namespace rastersim::assets {
using namespace std::literals;
@definitions@}
]])

rastersim_library(report . ../trace)
target_sources(rastersim_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
target_link_libraries(rastersim_report
  PUBLIC rastersim::run
  PRIVATE nlohmann_json::nlohmann_json ${RASTERSIM_B64})
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-overlength-strings)
set_source_files_properties(run_report.cpp sweep_report.cpp page.cpp PROPERTIES COMPILE_OPTIONS -O1)
