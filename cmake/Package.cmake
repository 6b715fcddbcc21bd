# The Debian package that `cpack` makes.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The rastersim maintainers")
string(JOIN "\n" CPACK_PACKAGE_DESCRIPTION
       "The simulator with its presets, studies and RTL, and the headers, libraries"
       "and CMake package for building on it.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# The shared libraries that the program loads are found from the program itself.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(to_build_rtl g++ verilator zlib1g-dev)
set(to_build_on_it cmake make pkgconf libsystemc-dev libhwy-dev libb64-dev libcli11-dev libfmt-dev
    libglm-dev libpng-dev libspdlog-dev libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ${to_build_rtl} ${to_build_on_it})

include(CPack)
