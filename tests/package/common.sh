# shellcheck shell=bash
# Sourced by the tests here. It moves to a scratch folder outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export RASTERSIM_CACHE=$scratch/rtl-cache

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Fails unless the file has a line that matches the pattern.
expect() { grep -Eq -e "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"; }

# Runs the main job with the program at the given path, on compiled-in RTL and on RTL built now.
check_main_job() {
  "$1" run --rtl edge --out default
  expect default/stats.json '"check": *"pass"'
  [[ -s default/color.png && -s default/report.html ]] || fail "pictures are missing"
  "$1" run --rtl edge --set edge.stamp=4x2 --size 320x200 --json >variant.json
  expect variant.json '"check": *"pass"'
  compgen -G "$RASTERSIM_CACHE/unit-*.so" || fail "the variant was not built"
}

# Configures and builds tests/package/golden_only where SystemC cannot be found, and runs it. The
# arguments go to CMake.
check_golden_only() {
  PKG_CONFIG_LIBDIR=/nonexistent cmake -S "$root/tests/package/golden_only" -B golden -G Ninja \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
  cmake --build golden --target golden_only --parallel "$(nproc)"
  golden/golden_only >golden.txt
  expect golden.txt '^36 samples$'
  expect golden/compile_commands.json '-ffp-contract=off.*golden_only/main.cpp'
  ldd golden/golden_only >libraries.txt
  ! grep systemc libraries.txt || fail "the golden model brings SystemC"
}
