find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rastersim_bench ${sources})
rastersim_configure(rastersim_bench)
target_compile_options(rastersim_bench PRIVATE -O1)
target_compile_definitions(rastersim_bench
  PRIVATE $<TARGET_PROPERTY:rastersim_pipeline,COMPILE_DEFINITIONS>)
target_link_libraries(rastersim_bench
  PRIVATE rastersim::workloads rastersim::golden rastersim::cosim test_egl
          CLI11::CLI11 fmt::fmt PkgConfig::HWY)

# It fails if two contestants draw different things.
add_test(NAME Benchmark.ContestantsAgree
         COMMAND rastersim_bench --cases medium,builtin --seed 1 --view 1 --repeats 1
                 --set frame.width=320 --set frame.height=200 --set gen.triangles=500)
