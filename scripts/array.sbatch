#!/usr/bin/env bash
# A Slurm job array for rastersim. A task runs one shard of a sweep, or one seed of verify.
#   sbatch --array=0-15 --cpus-per-task=8 scripts/array.sbatch RASTERSIM sweep ARGUMENT... --out DIR
#   sbatch --array=1-100 scripts/array.sbatch RASTERSIM verify [ARGUMENT...]
# When the shards have ended, the same sweep without Slurm collects them.
#SBATCH --job-name=rastersim
#SBATCH --output=rastersim-%A_%a.log
set -euo pipefail

refuse() {
  echo "array.sbatch: $1" >&2
  exit 2
}

[[ -v SLURM_ARRAY_TASK_ID ]] || refuse "submit this with sbatch --array=FIRST-LAST"
case ${2:-} in
  verify) exec "$@" --seed "$SLURM_ARRAY_TASK_ID" ;;
  sweep) ;;
  *) refuse "the arguments must be the program, then sweep or verify, then its own" ;;
esac

first=${SLURM_ARRAY_TASK_MIN:?} count=${SLURM_ARRAY_TASK_COUNT:?}
((${SLURM_ARRAY_TASK_MAX:?} - first + 1 == count)) ||
  refuse "a sweep needs an array with no gaps; submit all of it again to run what is missing"
jobs=(--jobs "$SLURM_CPUS_ON_NODE")
for word in "$@"; do [[ $word != --jobs && $word != --jobs=* ]] || jobs=(); done
exec "$@" "${jobs[@]}" --shard "$((SLURM_ARRAY_TASK_ID - first))/$count"
