#!/bin/sh
# The files library keeps to its prefixes, has no variables that outlive a call, and imports only what
# is listed here.
set -eu
header=$1 shared=$2 static=$3

fail() {
  printf '%s\n\n%s\n' "$1" "$2"
  exit 1
}

declared=$(sed -n 's/^MD25_API .*\(md25_[a-z_]*\)(.*/\1/p' "$header" | sort)
exported=$(nm -D --defined-only "$shared" | awk '{ print $3 }' | sort)
[ "$exported" = "$declared" ] || fail "The exports differ from the header. They are:" "$exported"

strays=$(nm -g --defined-only "$static" | awk 'NF == 3 && $3 !~ /^(md25_files_|mdf_|__)/ { print $3 }')
[ -z "$strays" ] || fail "These could clash with a host's names:" "$strays"

# A constant table of pointers is in .data.rel.ro.
sections=$(nm --format=sysv --defined-only "$static")
echo "$sections" | grep -q '|\.rodata' || fail "These cannot be the library's symbols:" "$sections"
variables=$(echo "$sections" | grep -E '\|(\.t?data|\.t?bss|\*COM\*)' | grep -v '\.data\.rel\.ro' || true)
[ -z "$variables" ] || fail "These can change:" "$variables"

# None of these ends the process, waits, writes a file, or belongs to SDL or the plugin.
memory='mem(chr|cmp|cpy|move|set)|calloc|realloc|free|qsort'
text='str(len|n?cmp|r?chr|c?spn|pbrk|str|tol|error)|v?snprintf|fprintf|stderr'
files='f(open|close|read|error|seeko|tello)|(open|read|close)dir|stat|realpath'
others='clock_gettime|difftime|pow|fm(in|ax)|fabs|inflate(Init2_|End)?|crc32'
compiler='bcmp|_ITM_.*|__(cxa_finalize|gmon_start__|stack_chk_(fail|guard)|errno_location|xstat)'
forbidden=$(nm -D --undefined-only "$shared" | sed -E 's/.* //; s/@.*//; s/^__(.*)_chk$/\1/; s/64$//' |
  grep -vxE "$memory|$text|$files|$others|$compiler" || true)
[ -z "$forbidden" ] || fail "The library may not import these:" "$forbidden"
