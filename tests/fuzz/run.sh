#!/usr/bin/env bash
# Builds the readers' libFuzzer target with ASan and UBSan, and runs it.
# Usage: tests/fuzz/run.sh FOLDER [SECONDS]. The folder keeps the corpus, and any input that fails.
set -euo pipefail
mkdir -p "${1:?give a folder to work in}/corpus"
folder=$(realpath "$1")
cd "$(dirname "$0")/../.."

clang++-19 -std=c++20 -O1 -g1 -I. -o "$folder/text_readers" \
  -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all \
  tests/fuzz/text_readers.cpp sim/workloads/readers/*.cpp sim/workloads/model.cpp \
  sim/settings/input_file.cpp -lfmt

# A seed for each reader, after the letter that picks it.
cd "$folder"
printf 't# a\n0 0 .5 4,0,1e-3 0 4 nan\n0 0 0 1 1 0 0 1 0 1 0 2\n' >corpus/tri
printf '%s\n' 'cVTX, IDX, P.x, P.y, P.z, P.w' '0, 0, 0, 0, 0, 1' '1, 1, 1, 0, 0, 2' \
  '2, 2, ---, 1, 0, 1' '3, --, Restart' >corpus/csv
printf '%s\n' 'ov 0 0 0 1 1 1' 'v 4 0 0' 'v 1 1 0' 'v 0 4 0' 'vt 0 0' 'vn 0 0 1' 'o a' \
  'f 1/1/1 2/1/1 3/1/1 -1/1/1' 'usemtl b' 'l 1 2' 'f 1 2 3' >corpus/obj
for format in ascii binary_big_endian; do
  printf '%s\n' pply "format $format 1.0" 'element vertex 3' \
    'property '{'float x','char y','short z'} 'element face 1' \
    'property list uchar uchar vertex_indices' end_header '0 0 0' '1 0 0' '0 1 0' '4 0 1 2 1' \
    >"corpus/ply_$format"
done
printf '%s\n' ssolid facet outer 'vertex '{0,1,2}' 0 0' endloop endfacet endsolid >corpus/stl

./text_readers -seed=1 -max_total_time="${2:-30}" -max_len=1024 -timeout=5 -malloc_limit_mb=64 \
  -verbosity=0 -print_funcs=0 -print_final_stats=1 corpus
