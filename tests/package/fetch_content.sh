#!/usr/bin/env bash
# Builds the working tree through FetchContent from a local git URL, and uses it as a user would.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

git init -q origin
cp -r "$root"/{CMakeLists.txt,cmake,model,rtl,sim,tb} origin
git -C origin add .
git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm test
fetch=(-DRASTERSIM_URL="file://$scratch/origin" -DRASTERSIM_TAG="$(git -C origin rev-parse HEAD)")

check_golden_only "${fetch[@]}" -DRASTERSIM_UP_TO=golden
expect golden/compile_commands.json '-O3.*golden/renderer.cpp'

# The whole is built from that clone, in the place and with the flags that scripts/test uses, so
# that ccache has most of it.
clone=$scratch/golden/_deps/rastersim-src
export CCACHE_BASEDIR=$clone CCACHE_NOHASHDIR=1
cmake -S "$root/tests/package/fetching" -B "$clone/build" -G Ninja "${fetch[@]}" \
  -DFETCHCONTENT_SOURCE_DIR_RASTERSIM="$clone" -DCMAKE_BUILD_TYPE=Release -DRASTERSIM_WERROR=ON \
  -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
cmake --build "$clone/build" --target rastersim platform rastersim-strips --parallel "$(nproc)"

check_main_job "$clone/build/_deps/rastersim-build/bin/rastersim"
"$root/tests/package/examples.sh" "$clone/build/platform/platform" \
  "$clone/build/traversal/rastersim-strips"
