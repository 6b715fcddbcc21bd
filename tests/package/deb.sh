#!/usr/bin/env bash
# Makes the .deb of the given build folder, unpacks it, and uses it as a user would.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
build=$1

cpack --config "$build/CPackConfig.cmake" -B packed
dpkg-deb -x packed/rastersim_*.deb unpacked
prefix=$scratch/unpacked/usr
data=$prefix/share/rastersim

dpkg-deb --field packed/rastersim_*.deb Depends >depends.txt
for package in 'g\+\+' verilator libsystemc-dev 'libstdc\+\+6'; do
  expect depends.txt "(^| )${package}[ ,]"
done
! grep -rlF -e "$root/" -e "$build/" unpacked || fail "these files hold a path of the build"
for file in presets/mobile.toml studies/traversal.toml rtl/raster.f dpi/rastersim_dpi_pkg.sv \
  docs/library.md; do
  [[ -s $data/$file ]] || fail "$file is not installed"
done
compgen -G "$prefix/lib*/librastersim_dpi.so" || fail "the DPI library is not installed"

check_main_job "$prefix/bin/rastersim"
check_golden_only -DCMAKE_PREFIX_PATH="$prefix"

for example in platform traversal; do
  cmake -S "$data/docs/examples/$example" -B $example -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
  cmake --build $example
done
"$root/tests/package/examples.sh" "$scratch/platform/platform" "$scratch/traversal/rastersim-strips"
