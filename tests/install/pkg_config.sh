# A host that needs only the plugin builds with pkg-config's flags, shared and static.
. "$SOURCE/tests/install/common.sh"

cp "$SOURCE/examples/headless.c" host.c

# With no other folder to search, since Lua's .pc file has no one name.
export PKG_CONFIG_LIBDIR="$PREFIX/$LIBDIR/pkgconfig" PKG_CONFIG_PATH=
ask() {
  pkg-config "$@" md25
}
[ "md25 $(ask --modversion)" = "$("$PREFIX/bin/md25" --version)" ] || fail "The versions differ."
eval "[ $(ask --variable=gamedir) -ef \"\$game\" ]" || fail "gamedir is not the game folder."

# pkg-config quotes its answers for a shell.
eval "\"\$CC\" -std=c99 host.c -o static -static $(ask --static --cflags --libs)"
check_headless ./static

eval "\"\$CC\" -std=c99 host.c -o shared $(ask --cflags --libs)"
needs_library shared libmd25.so.1 || fail "The host does not use the shared library."
export LD_LIBRARY_PATH="$PREFIX/$LIBDIR"
check_headless ./shared

! ./shared nowhere 2>errors.txt || fail "The host succeeded with no character."
grep -q players/demo errors.txt || fail "The host does not say what is missing."

for kind in "" --static; do
  eval "\"\$CC\" \"\$here/host/with_files.c\" -o files $(pkg-config $kind --cflags --libs md25-files) -ldl"
  check_files ./files
done
