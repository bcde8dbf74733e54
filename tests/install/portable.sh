# The plugin includes only ISO C and Lua. In the engine and its files, only system*.c ask which system
# this is, or call more of libc than the part of ISO C that is sound on Windows.
. "$SOURCE/tests/install/common.sh"

iso="assert ctype errno float inttypes limits locale math setjmp signal stdalign stdarg stdbool
  stddef stdint stdio stdlib stdnoreturn string time wchar"
allowed=$(printf '<%s.h>|' $iso lua lauxlib lualib immintrin arm_neon)
strays=$(grep -rE '^\s*#\s*(include\s*<|define\s+_\w+_SOURCE)' "$SOURCE/plugins/md25" \
  --include='*.[ch]' | grep -vE "$allowed<md25/" || true)
[ -z "$strays" ] || fail "The plugin reaches beyond C11:" "$strays"

strays=$(grep -rE '^\s*#.*\b(_WIN32|_WIN64|__linux__)\b' "$SOURCE/engine" "$SOURCE/plugins/files/src" \
  --include='*.[ch]' || true)
[ -z "$strays" ] || fail "Put each form in a file named system*_posix.c or system*_windows.c:" "$strays"

nm -D --defined-only "$("$CC" -print-file-name=libc.so.6)" | sed 's/.* //; s/@.*//' >libc.txt ||
  true
[ -s libc.txt ] || exit 77 # it takes glibc to tell which names are the C library's

# Names that start with '_' are the library's own, and compilers add the other two.
nm -A -u "$BUILD/engine/libmd25_engine.a" $(find "$BUILD/engine" -name main.c.o | tr ' ' '?') |
  grep -v ':system[a-z_]*\.c\.o:' | sed 's/.* //' | grep -xFf libc.txt | grep -vxE '_.*|bcmp|stpcpy' |
  sort -u >used.txt
grep -qx free used.txt || fail "These cannot be the engine's imports:" "$(cat used.txt)"

# On Windows these take no UTF-8, or else fail where a user would not expect it.
strays=$(grep -xE 'fopen|freopen|remove|rename|tmpfile|tmpnam|getenv|strerror' used.txt || true)
[ -z "$strays" ] || fail "Use system.h in place of these:" "$strays"

# In strict C11 the standard headers declare nothing else, so the compiler names whatever is more.
{
  printf '#include <%s.h>\n' $iso
  echo 'void uses(void) {'
  sed 's/.*/(void)&;/' used.txt
  echo '}'
} >uses.c
"$CC" -std=c11 -fsyntax-only uses.c || fail "Move those calls to the system files, or use SDL's."
