rastersim_test(rules test_egl PkgConfig::HWY)
target_compile_definitions(rules_test
  PRIVATE $<TARGET_PROPERTY:rastersim_pipeline,COMPILE_DEFINITIONS>)
