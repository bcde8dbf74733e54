# Sourced by each test here. It leaves the test in an empty folder, outside the source and build trees.
set -eu
here=$SOURCE/tests/install
game=$PREFIX/share/md25
scratch=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  "$@" >"$scratch/quiet.log" 2>&1 || fail "$(cat "$scratch/quiet.log")" "This failed: $*"
}

# Installing rewrites the build folder's list of installed files, which may be a user's, or root's.
sparing_manifest() (
  manifest=$BUILD/install_manifest.txt
  [ ! -e "$manifest" ] || mv -f "$manifest" "$manifest.kept"
  trap 'rm -f "$manifest"; [ ! -e "$manifest.kept" ] || mv -f "$manifest.kept" "$manifest"' EXIT
  quietly "$@"
)

needs_library() {
  readelf -d "$1" | grep -q "NEEDED.*$2"
}

# Runs a build of examples/headless.c, which must hear the cues that the program does.
check_headless() {
  echo "0 forward=300" >run.txt
  "$BUILD/md25" trace --input run.txt --hz 20 --seconds 1 --cues |
    awk 'NR > 1 { printf "%.2f run %s\n", $1, $3 }' >expected.txt
  grep -q footstep expected.txt || fail "The demo runs with no footsteps."
  "$1" "$game" >heard.txt 2>&1 || fail "$(cat heard.txt)" "$1 failed."
  diff expected.txt heard.txt || fail "$1 printed something else."
}

# Runs a build of host/with_files.c, which must find the demo in an archive.
check_files() {
  (cd "$game" && cmake -E tar cf "$scratch/demo.pk3" --format=zip players/demo)
  found=$("$1" demo.pk3 "$PREFIX/$LIBDIR/libmd25.so.1") || fail "$1 failed."
  [ "$found" = demo.pk3/players/demo/l_tris.md2 ] || fail "$1 printed something else:" "$found"
}

# Configures and builds host/ in ./host. The arguments go to CMake.
build_host() {
  quietly cmake -S "$here/host" -B host -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
  quietly cmake --build host
}
