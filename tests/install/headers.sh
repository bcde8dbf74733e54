# Each installed header compiles alone, and twice over, as C and as C++, with no warning.
. "$SOURCE/tests/install/common.sh"

compile() {
  "$@" -Wall -Wextra -pedantic -Werror -fsyntax-only -I"$PREFIX/include" host.c
}

for header in "$PREFIX"/include/md25/*; do
  printf '#include <md25/%s>\n' "${header##*/}" "${header##*/}" >host.c
  for standard in c99 c11 c17; do compile "$CC" -x c -std=$standard; done
  for standard in c++11 c++20; do compile "${CXX:-c++}" -x c++ -std=$standard; done
done
