# Checks that another build gives the results of this one, and stops at the same limits:
#   compare.sh RUN_CASES OTHER-COMMAND...
set -eu
cases=$(dirname "$0")
own=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for name in idioms limits recursion; do
  "$own" "$cases/$name.lua" 1 >"$scratch/own"
  "$@" "$cases/$name.lua" 1 >"$scratch/other"
  diff --strip-trailing-cr "$scratch/own" "$scratch/other"
done

# Lua's stack and its table of strings still hold pointers, so memory runs out nearly together.
{ "$own" "$cases/memory_limit.lua" 200 && "$@" "$cases/memory_limit.lua" 200; } | tr -d '\r' | awk '
  !/^steps/ { next }
  ++row <= 3 { own[row] = $2 }
  row > 3 && $2 > 1e5 && $2 > own[row - 3] * 0.99 && $2 < own[row - 3] * 1.01 { agreeing++ }
  END { if (agreeing != 3) { print "Memory runs out elsewhere in the other build."; exit 1 } }'
