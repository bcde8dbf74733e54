# Installs md25 for the other tests. It is moved at once, so none can lean on where it was put.
. "$SOURCE/tests/install/common.sh"

sparing_manifest cmake --install "$BUILD" --prefix "$scratch/first" --strip
rm -rf "$PREFIX"
mv first "$PREFIX"

for file in bin/md25 "$LIBDIR/libmd25.so" "$LIBDIR/libmd25.so.1" "$LIBDIR/libmd25.a" \
  "$LIBDIR/libmd25-files.so" "$LIBDIR/libmd25-files.so.1" "$LIBDIR/libmd25-files.a" \
  share/doc/md25/copyright share/md25/data/sounds/thud.lua; do
  [ -f "$PREFIX/$file" ] || fail "$file is not installed."
done
[ -z "$LUA_SOURCE" ] || grep -q 'Copyright.*Lua.org' "$PREFIX/share/doc/md25/copyright-lua" ||
  fail "Lua's licence is not installed."
cp -R "$SOURCE/plugins/md25/include" "$SOURCE/plugins/files/include" .
diff -r include "$PREFIX/include"
diff -r "$SOURCE/scripts/anim" "$game/scripts/anim"
readelf -d "$PREFIX/$LIBDIR/libmd25.so" | grep -qF 'soname: [libmd25.so.1]' || fail "Wrong soname."

# The static libraries are not stripped, and a debugger may as well know where their sources were.
for folder in "$SOURCE" "$BUILD" "$scratch"; do
  named=$(LC_ALL=C grep -rlaP --exclude='libmd25*.a' "(?<![\\w./-])\\Q$folder\\E(?![\\w.-])" "$PREFIX") ||
    [ $? -eq 1 ]
  [ -z "$named" ] || fail "These name $folder:" "$named"
done
