rastersim_library(core core)

rastersim_library(golden golden)
target_link_libraries(rastersim_golden PUBLIC rastersim::core)

# Position-independent, so that the DPI library can hold them.
set_target_properties(rastersim_core rastersim_golden PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(rastersim_core PRIVATE -fno-semantic-interposition)
target_compile_options(rastersim_golden PRIVATE -fno-semantic-interposition)

if(NOT pipeline IN_LIST rastersim_parts)
  return()
endif()

pkg_check_modules(SYSTEMC REQUIRED IMPORTED_TARGET GLOBAL systemc)
pkg_check_modules(HWY REQUIRED IMPORTED_TARGET GLOBAL libhwy)

rastersim_library(pipeline pipeline pipeline/*)
target_link_libraries(rastersim_pipeline
  PUBLIC rastersim::core PkgConfig::SYSTEMC
  PRIVATE PkgConfig::HWY)
# The stages say where they use SIMD. Packing their scalar work into vectors only slows them.
target_compile_options(rastersim_pipeline PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)
target_compile_definitions(rastersim_pipeline
  # Debian builds SystemC as C++17, and it refuses to link with a different value.
  PUBLIC SC_CPLUSPLUS=201703L
  # Leaves AVX-512, AVX2 and plain C++ on x86. The stages need vectors of a size known in advance.
  PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

rastersim_library(adapters adapters)
target_link_libraries(rastersim_adapters PUBLIC rastersim::pipeline)

if(RASTERSIM_SANITIZE)
  target_sources(rastersim_pipeline PRIVATE ${PROJECT_SOURCE_DIR}/tests/asan_fibers.cpp)
  target_link_options(rastersim_pipeline INTERFACE LINKER:--undefined=rastersim_asan_fibers)
endif()
