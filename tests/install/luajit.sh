# A host that has LuaJIT can use either library.
. "$SOURCE/tests/install/common.sh"
luajit=$("$CC" -print-file-name=libluajit-5.1.so.2)
[ -f "$luajit" ] && [ -n "$LUA_SOURCE" ] || exit 77

for library in libmd25.so libmd25.a; do
  "$CC" -I"$PREFIX/include" "$SOURCE/examples/headless.c" "$here/host/beside_luajit.c" "$luajit" \
    "$PREFIX/$LIBDIR/$library" -lm -Wl,-rpath,"$PREFIX/$LIBDIR" -o host
  check_headless ./host
done
