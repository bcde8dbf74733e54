# For tests that build md25 inside a host's project. host/CMakeLists.txt checks targets and variables.

# Builds the host with no pkg-config and no C++, and checks that md25 has left it alone.
build_guest() {
  unset CFLAGS CMAKE_BUILD_TYPE
  build_host -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_CXX_COMPILER=false "$@"

  added=$(grep '"command".*headless\.c' host/compile_commands.json | grep -oE ' -[^Ioc][^ ]*' || true)
  [ -z "$added" ] || fail "md25 added these to the host's flags:" "$added"
  ! grep -q -e ' -W' host/compile_commands.json || fail "md25 turned warnings on."
  [ -z "$(find host -name CTestTestfile.cmake -o -name 'CPack*')" ] || fail "md25 added tests or CPack."

  quietly cmake --install host --prefix installed
  [ ! -e installed ] || fail "md25 added install rules."
}

# The host asks for every library in lib/, and these must be all that were built.
check_libraries() {
  built=$(find host -name 'libmd25*' | LC_ALL=C sort)
  [ "$built" = "$(printf 'host/lib/%s\n' "$@")" ] || fail "Wanted $*, but built:" "$built"
}
