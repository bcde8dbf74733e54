# Ordinary Lua gives in md25 what it gives in a stock Lua:  idioms.sh RUN_CASES LUA
set -eu
cases=$(dirname "$0")/idioms.lua
expected=$("$2" "$cases")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$1" "$cases" 1 >"$scratch/got"
printf '%s\n' "$expected" | diff --strip-trailing-cr - "$scratch/got"
