# Compiles the plugin with clang in Microsoft mode, which refuses GNU extensions and arrays of variable
# length:  microsoft.sh BUILD-FOLDER. It lacks Microsoft's headers, so it proves nothing of MSVC itself.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
generated=$(cd "$1/plugins/md25" && pwd)
cd "$here/../../plugins/md25"

set -- --target=x86_64-pc-windows-msvc -fms-compatibility -std=c11 -pedantic -Wvla -Werror \
  '-D__declspec(x)=' -DMD25_BUILDING -isystem /usr/share/mingw-w64/include -Iinclude -Isrc -Ilua
clang "$@" -x c-header "$here/microsoft.h" -o "$generated/microsoft.pch"
find src lua -name '*.c' |
  xargs clang "$@" -I"$generated" -include-pch "$generated/microsoft.pch" -fsyntax-only
