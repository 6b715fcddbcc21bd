#!/usr/bin/env bash
# Runs the two examples, given the absolute paths of their programs.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

"$1" >platform.txt
expect platform.txt '^[1-9][0-9]* cycles, [1-9][0-9]* bytes'
expect platform.txt "^depth equals the golden model's"

"$2" sweep gen:random --size 320x200 --set gen.triangles=200 --set gen.area=1000 \
  --vary walker.traversal=hierarchical,strips --vary walker.strip_tiles=1,8 --out sweep

# Prints a column of the results for one traversal and width.
result() {
  tr -d '\r' <sweep/results.csv | awk -F, -v name="$1" -v traversal="$2" -v width="$3" '
    NR == 1 { for (i = 1; i <= NF; ++i) at[$i] = i; if (!(name in at)) exit 1 }
    $at["walker.traversal"] == traversal && $at["walker.strip_tiles"] == width { print $at[name] }'
}
[[ $(result check strips 1) == pass && $(result check strips 8) == pass ]] || fail "no check passed"
[[ $(result samples.passed strips 8) == "$(result samples.passed hierarchical 8)" ]] ||
  fail "the traversals draw different things"
[[ $(result walker.early_turns strips 1) == 0 && $(result walker.early_turns strips 8) -gt 0 ]] ||
  fail "the policy's setting does not reach its statistic"
