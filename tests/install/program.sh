# The installed program, reached by a link from another folder, does all that the built one does.
. "$SOURCE/tests/install/common.sh"

prefix="$scratch/any prefix"
cp -a "$PREFIX" "$prefix"
rm "$prefix/$LIBDIR/libmd25.so" # a distribution keeps this link for developers
mkdir links built installed
ln -s "../any prefix/bin/md25" links/md25
PATH=$scratch/links:$PATH

# Takes the program, and the folder that holds data/.
exercise() {
  "$1" trace --input "$2data/scenarios/tour.txt" --hz 10 >tour.tsv
  "$1" trace --rules player >player.tsv
  "$1" trace --rules "$2data/scenarios/variants/rules.lua" --view first >first.tsv
  "$1" export props/table -o table.obj
  "$1" render --size 64x80 -o still.png
  "$1" init mod >init.txt
}
(cd built && exercise "$BUILD/md25" "$SOURCE/")
(cd installed && exercise md25 "")
diff -r built installed || fail "The installed program does something else."

quietly md25 check --strict players/demo props/table
md25 check players/demo | grep -qF "sidecar $prefix/share/md25/players/demo/l_tris.md2.framegroups" ||
  fail "The sidecars are not the installed ones."

echo 'error("installed rules")' >"$prefix/share/md25/scripts/anim/player.lua"
md25 trace 2>&1 | grep -q "installed rules" || fail "The stock rules are not the installed ones."

rm "$prefix/$LIBDIR/libmd25.so.1"
md25 trace 2>&1 | grep -q "libmd25.so.1: error: cannot load the plugin" ||
  fail "The plugin is not the installed one."
