#!/bin/sh
# The headers, the plugin's table and the shared library must name the same functions, the static
# library must keep to its own prefixes, and the plugin must import only what is listed here.
set -eu
headers=$1 shared=$2 static=$3 own_lua=$4

declared=$(sed -n 's/^MD25_API .*\(md25_[a-z_]*\)(.*/\1/p' "$headers"/*.h | sort)
in_table=$({ echo md25_plugin; sed -n 's/^  X([^,]*, \([a-z_]*\),.*/md25_\1/p' "$headers/plugin.h"; } | sort)
exported=$(nm -D --defined-only "$shared" | awk '$3 !~ /_sancov_/ { print $3 }' | sort)
strays=$(nm -g --defined-only "$static" | awk 'NF == 3 && $3 !~ /^(md25_|mdi_|__)/ { print $3 }')

fail() {
  printf '%s\n\n%s\n' "$1" "$2"
  exit 1
}
[ "$in_table" = "$declared" ] || fail "plugin.h's table differs from md25.h. It has:" "$in_table"
[ "$exported" = "$declared" ] || fail "The exports differ from the headers. They are:" "$exported"
[ -z "$strays" ] || fail "These could clash with a host's names:" "$strays"

# What the plugin may import. All of it is ISO C or Lua, and none of it reaches a file, a clock, the
# terminal, the environment or the locale; base/number_text.c keeps strtod and snprintf from that.
memory='mem(chr|cmp|cpy|move|set)|realloc|free|qsort|bsearch|setjmp|longjmp'
text='str(len|n?cmp|r?chr|c?spn|str|pbrk|n?cpy|tod)|v?snprintf'
maths='(a?(sin|cos|tan)h?|atan2|sqrt|hypot|pow|exp2?|log(2|10)?|fabs|fm(in|ax|od)|remainder|frexp|ldexp'
maths="$maths|floor|ceil|trunc|l*round|l*rint|copysign|nextafter)f?|l*abs"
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
compiler='sincosf?|bcmp|stpcpy|_ITM_.*|__(cxa_finalize|gmon_start__|stack_chk_(fail|guard))'
compiler="$compiler|__(asan|ubsan|sanitizer|sancov|start___sancov|stop___sancov)_.*"

# The C library has other names for some: _setjmp, and __memcpy_chk if it checks sizes.
imported=$(nm -D --undefined-only "$shared" |
  sed -E 's/.* //; s/@.*//; s/^__(.*)_chk$/\1/; s/^_setjmp$/setjmp/')
echo "$imported" | grep -qx realloc || fail "These cannot be the plugin's imports:" "$imported"
forbidden=$(echo "$imported" | grep -vxE "$memory|$text|$maths|$lua|$compiler" || true)
[ -z "$forbidden" ] || fail "The plugin may not import these:" "$forbidden"
