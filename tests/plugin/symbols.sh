#!/bin/sh
# The headers, the plugin's table and the shared library must name the same functions, the static
# library must keep to its own prefixes, and the plugin must import only what is listed here.
set -eu
headers=$1 shared=$2 static=$3 own_lua=$4

declared=$(sed -n 's/^MD25_API .*\(md25_[a-z_]*\)(.*/\1/p' "$headers"/*.h | sort)
in_table=$({ echo md25_plugin; sed -n 's/^  X([^,]*, \([a-z_]*\),.*/md25_\1/p' "$headers/plugin.h"; } | sort)
case $shared in
*.dll) exported=$(objdump -p "$shared" | sed -n 's/^\t\[ *[0-9]*\] \([^ ]*\)$/\1/p' | sort) ;;
*) exported=$(nm -D --defined-only "$shared" | awk '$3 !~ /_sancov_/ { print $3 }' | sort) ;;
esac
# On Windows the compiler adds .refptr names of its own, and for 32 bits an underscore to all.
strays=$(nm -g --defined-only "$static" |
  awk 'NF == 3 && $3 !~ /^(_?md25_|_?mdi_|__|\.refptr\.)/ { print $3 }')

fail() {
  printf '%s\n\n%s\n' "$1" "$2"
  exit 1
}
[ "$in_table" = "$declared" ] || fail "plugin.h's table differs from md25.h. It has:" "$in_table"
[ "$exported" = "$declared" ] || fail "The exports differ from the headers. They are:" "$exported"
[ -z "$strays" ] || fail "These could clash with a host's names:" "$strays"

# MinGW's start-up code has imports of its own, so a DLL is judged by the DLLs that it needs.
case $shared in *.dll)
  needed=$(objdump -p "$shared" | sed -n 's/.*DLL Name: //p' | sort | xargs)
  [ "$needed" = "KERNEL32.dll msvcrt.dll" ] || fail "The plugin needs more than Windows's own:" "$needed"
  if grep -qa -e '-export:' "$static"; then fail "A host would export the names in:" "$static"; fi
  exit
  ;;
esac

# What the plugin may import. All of it is ISO C or Lua, and none of it reaches a file, a clock, the
# terminal, the environment or the locale; base/number_text.c keeps strtod and snprintf from that.
memory='mem(chr|cmp|cpy|move|set)|realloc|free|qsort|bsearch|setjmp|longjmp'
text='str(len|n?cmp|r?chr|c?spn|str|pbrk|n?cpy|tod)|v?snprintf'
maths='(sqrt|fabs|fm(in|ax|od)|remainder|frexp|ldexp|floor|ceil|trunc|l*round|l*rint|copysign|nextafter)f?'
# C libraries differ in the last bit of these. Rounding a double to a float hides that.
maths="$maths|l*abs|a?(sin|cos|tan)h?|atan2|hypot|pow|exp2?|log(2|10)?"
if [ "$own_lua" = ON ]; then
  # Lua aborts on an error outside a protected call. Nothing else may.
  lua='abort|malloc' # clang turns a realloc in luaL_newstate, which nothing calls, into the second
  aborting=$(nm -A -u "$static" | grep ' abort$' | grep -v own_lua || true)
  [ -z "$aborting" ] || fail "These could end the host's process:" "$aborting"
else
  lua='lua_[a-z]+|luaopen_(base|math|string|table|utf8)'
  lua="$lua|luaL_((check|opt|add|buff|prepbuff|push|get|set|test)[a-z_]*|(arg|type)?error|(un)?ref"
  lua="$lua|callmeta|gsub|len|newmetatable|requiref|tolstring|traceback|where)"
fi
# Compilers add these: in place of sin with cos, memcmp and strcpy, and for their own checks.
compiler='sincos|bcmp|stpcpy|_ITM_.*|__(cxa_finalize|gmon_start__|stack_chk_(fail|guard))'
compiler="$compiler|__(asan|ubsan|sanitizer|sancov|start___sancov|stop___sancov)_.*"

# The C library has other names for some: _setjmp, and __memcpy_chk if it checks sizes.
imported=$(nm -D --undefined-only "$shared" |
  sed -E 's/.* //; s/@.*//; s/^__(.*)_chk$/\1/; s/^_setjmp$/setjmp/')
echo "$imported" | grep -qx realloc || fail "These cannot be the plugin's imports:" "$imported"
forbidden=$(echo "$imported" | grep -vxE "$memory|$text|$maths|$lua|$compiler" || true)
[ -z "$forbidden" ] || fail "The plugin may not import these:" "$forbidden"
