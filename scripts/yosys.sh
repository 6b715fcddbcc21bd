# shellcheck shell=bash
# What the scripts that run Yosys share. Sourcing it makes the folder $work, which goes on exit,
# with a copy of the RTL in it. Tools run there, so that no path in their scripts needs quoting.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"
command -v yosys >/dev/null || install_packages yosys

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mapfile -t rtl_files <"$root/rtl/raster.f"

refuse() {
  echo "${0##*/}: $*" >&2
  exit 2
}

# The lines of a file, without comments and blank ones.
rows() { sed -E '/^ *(#|$)/d' "$root/$1"; }

# The same, without spaces beside the bars between its columns.
table() { rows "$1" | sed -E 's/ *\| */|/g'; }

# named_rows TABLE [NAME]...: the rows with those names in the first column, or else all.
named_rows() {
  local file=$1 name
  shift
  (($# > 0)) || table "$file"
  for name in "$@"; do
    table "$file" | awk -F '|' -v name="$name" '$1 == name' | grep . || refuse "$file has no $name"
  done
}

copy_rtl() { (cd "$root/rtl" && cp -- "${rtl_files[@]}" "$work"); }
copy_rtl

# elaborate TOP "NAME=VALUE..." [FILE...]: prints the commands that leave one flat module.
# PixelBits is the package's, so it is set in the copy.
elaborate() {
  local top=$1 parameters=$2 parameter overrides=
  shift 2
  for parameter in $parameters; do
    [[ $parameter =~ ^[A-Za-z0-9]+=[0-9]+$ ]] || refuse "'$parameter' is not NAME=NUMBER"
    if [[ $parameter == PixelBits=* ]]; then
      sed -i -E "s/(int PixelBits =) [0-9]+/\1 ${parameter#*=}/" "$work/raster_pkg.sv"
    else
      overrides+=" -set ${parameter/=/ }"
    fi
  done
  echo "read_verilog -sv -defer ${rtl_files[*]} $*"
  [[ -z $overrides ]] || echo "chparam$overrides \$abstract\\$top"
  echo "hierarchy -check -top $top; proc -norom; flatten"
  echo "opt_expr -keepdc; opt_clean"
}

# Runs the commands on standard input. Warnings are errors, since for some SystemVerilog Yosys only
# warns and builds a wrong netlist.
run_yosys() {
  cat >"$work/commands.ys"
  (cd "$work" && yosys -q -e . -s commands.ys)
}

# plant FAULT CONDITION: edits the copy of the RTL to have a fault of faults.txt while the
# condition holds.
plant() {
  local file right wrong text
  { read -r _ file _ && read -r right && read -r wrong; } \
    <<<"$(rows tb/mutation/faults.txt | grep -A 2 "^$1 ")" || refuse "no fault is named $1"
  text=$(<"$work/$file")
  [[ $text == *"$right"* && $text != *"$right"*"$right"* ]] ||
    refuse "the fault $1 needs '$right' to stand once in rtl/$file"
  printf '%s\n' "${text/"$right"/"($2 ? ($wrong) : ($right))"}" >"$work/$file"
}

# run_abc SECONDS COMMANDS: prints what ABC does, and no verdict if it runs out of CPU time.
run_abc() (
  cd "$work" || exit
  ulimit -t "$1"
  yosys-abc -c "$2" || true
) 2>&1
