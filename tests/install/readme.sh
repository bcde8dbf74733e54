# The README's host is examples/footsteps.c, and the commands below it build and run it.
. "$SOURCE/tests/install/common.sh"

mkdir examples
sed -n '/^```c$/,/^```$/p' "$SOURCE/README.md" | sed '1d; $d' >examples/footsteps.c
diff "$SOURCE/examples/footsteps.c" examples/footsteps.c || fail "The README's copy of the example differs."

export PKG_CONFIG_PATH="$PREFIX/$LIBDIR/pkgconfig" LD_LIBRARY_PATH="$PREFIX/$LIBDIR"
flags=$(sed -n 's/^    cc examples\/footsteps.c -o footsteps $(pkg-config \(.*\))$/\1/p' "$SOURCE/README.md")
eval "\"\$CC\" -std=c99 examples/footsteps.c -o footsteps $(pkg-config $flags)"
check_headless ./footsteps

quietly "$PREFIX/bin/md25" init mod
sed -i 's/update = function(rig, input, state)/& if input.time == 0.5 then rig:cue("shout") end/' mod/rules.lua
./footsteps "$game" mod | grep -qx '0.50 run shout' || fail "The host does not run a mod's rules."
