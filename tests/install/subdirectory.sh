# Under add_subdirectory, md25 can take the host's own Lua, and builds only the library that is linked.
. "$SOURCE/tests/install/common.sh"
. "$here/guest.sh"

build_guest -DSUBDIRECTORY="$SOURCE" -DMD25_LUA_TARGET=host_lua -DHOSTS="static;beside_lua;loader"
check_headless host/static
host/beside_lua
check_libraries libmd25.a
grep -q 'HOST_LUA.*sandbox\.c' host/compile_commands.json || fail "md25 did not use the host's Lua."

build_guest -DHOSTS="beside_lua;files_static"
check_files host/files_static
check_libraries libmd25-files.a libmd25.a
