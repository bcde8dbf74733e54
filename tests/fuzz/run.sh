#!/bin/sh
# run.sh FUZZER TARGET [--afresh] [libFuzzer's arguments]
# The corpus grows beside the fuzzer, and findings land there. With --afresh, it starts from the
# seeds alone and leaves that corpus as it is.
set -eu
fuzzer=$1 target=$2
shift 2
beside=$(dirname "$fuzzer")
corpus=$beside/corpus/$target
if [ "${1:-}" = --afresh ]; then
  shift
  corpus=$beside/fresh/$target
  rm -rf "$corpus"
fi
mkdir -p "$corpus"

# No input of this length has reason to take so long, or so much at once.
exec "$fuzzer" --target="$target" --seeds="$corpus" -artifact_prefix="$beside/$target-" \
  -max_len=4096 -timeout=10 -malloc_limit_mb=64 -print_final_stats=1 "$@" "$corpus"
