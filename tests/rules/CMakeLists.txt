rastersim_test(rules rastersim::run rastersim::cosim test_egl PkgConfig::HWY)
target_compile_definitions(rules_test
  PRIVATE $<TARGET_PROPERTY:rastersim_pipeline,COMPILE_DEFINITIONS>)
