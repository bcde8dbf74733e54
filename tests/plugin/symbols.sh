#!/bin/sh
# The headers, the plugin's table and the shared library must name the same functions, and the static
# library must keep to its own prefixes.
set -eu
headers=$1 shared=$2 static=$3

declared=$(sed -n 's/^MD25_API .*\(md25_[a-z_]*\)(.*/\1/p' "$headers"/*.h | sort)
in_table=$({ echo md25_plugin; sed -n 's/^  X([^,]*, \([a-z_]*\),.*/md25_\1/p' "$headers/plugin.h"; } | sort)
exported=$(nm -D --defined-only "$shared" | awk '{ print $3 }' | sort)
strays=$(nm -g --defined-only "$static" | awk 'NF == 3 && $3 !~ /^(md25_|mdi_|__)/ { print $3 }')

fail() {
  printf '%s\n\n%s\n' "$1" "$2"
  exit 1
}
[ "$in_table" = "$declared" ] || fail "plugin.h's table differs from md25.h. It has:" "$in_table"
[ "$exported" = "$declared" ] || fail "The exports differ from the headers. They are:" "$exported"
[ -z "$strays" ] || fail "These could clash with a host's names:" "$strays"
