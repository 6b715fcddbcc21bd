# Makes find_package(rastersim) fetch it.
include(FetchContent)
FetchContent_Declare(rastersim
  GIT_REPOSITORY ${RASTERSIM_URL} GIT_TAG ${RASTERSIM_TAG} OVERRIDE_FIND_PACKAGE)
