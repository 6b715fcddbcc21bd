#include <gmock/gmock.h>

#include <cstdlib>
#include <systemc>

#include "tests/support/paths.h"

int sc_main(int argc, char** argv) {
  sc_core::sc_report_handler::set_actions(sc_core::SC_WARNING, sc_core::SC_THROW);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}

int main(int argc, char** argv) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
  setenv("RASTERSIM_CACHE", (rastersim::test::build_dir() / "rtl-cache").c_str(), 1);
  return sc_core::sc_elab_and_sim(argc, argv);
}
