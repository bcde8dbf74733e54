# find_package gives five targets, and each is all that its kind of host needs.
. "$SOURCE/tests/install/common.sh"

build_host -DCMAKE_PREFIX_PATH="$PREFIX" -DHOSTS="shared;static;loader;beside_lua;files;files_static"
check_headless host/shared
check_headless host/static
needs_library host/shared libmd25.so.1 || fail "md25::md25 is not the shared library."
! needs_library host/static libmd25 || fail "md25::static is not the static library."
! needs_library host/loader 'lib\(md25\|lua\)' || fail "md25::headers links a library."
for host in shared static; do
  ! needs_library host/$host libz || fail "The $host host needs zlib."
  [ -z "$LUA_SOURCE" ] || ! needs_library host/$host liblua || fail "The $host host needs a Lua."
done
host/loader "$PREFIX/$LIBDIR/libmd25.so.1"
host/beside_lua
check_files host/files
check_files host/files_static
needs_library host/files libmd25-files.so.1 || fail "md25::files is not the shared library."
! needs_library host/files_static libmd25 || fail "md25::files_static is not the static library."
! needs_library host/files libmd25.so || fail "md25::files links the plugin."
! grep -q ZLIB host/CMakeCache.txt || fail "The package looked for zlib."
[ "$(cat host/game.txt)" -ef "$game" ] || fail "md25_GAME_DIR is not the game folder."
