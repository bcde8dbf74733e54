# The man page has an entry for each command and flag in the program's help, and for no other.
. "$SOURCE/tests/install/common.sh"

groff -man -Tascii -ww -P-cbou "$PREFIX/share/man/man1/md25.1" >page.txt 2>warnings.txt
[ ! -s warnings.txt ] || fail "$(cat warnings.txt)"

# The flags that start a line with the given indent, such as "-o, --output".
flags() {
  sed -nE "s/^$1((-[a-z], )?--[a-z-]+).*/\\1/p" | sort -u
}

section() {
  sed -n "/^$1/,/^[A-Z]/p" page.txt
}

md25=$PREFIX/bin/md25
"$md25" --help | sed -nE 's/^  ([a-z]+) .*/\1/p' | sort >commands.txt
grep -qx trace commands.txt || fail "No commands were found in the help."
indent=$(section COMMANDS | sed -nE '2s/[a-z].*//p')
section COMMANDS | sed -nE "s/^$indent([a-z]+) .*/\\1/p" | sort | diff commands.txt - ||
  fail "The help (<) and the man page (>) have different commands."

for command in $(cat commands.txt); do "$md25" "$command" --help; done >help.txt
echo "  --version" >>help.txt # which the first help names in a sentence
flags "  " <help.txt >flags.txt
section OPTIONS | flags "$indent" | diff flags.txt - ||
  fail "The help (<) and the man page (>) have different flags."
