# The manual's first host is examples/footsteps.c, and its commands for pkg-config build and run it.
. "$SOURCE/tests/install/common.sh"

page=$SOURCE/docs/embedding.md
sed -n '/^```c$/,/^```$/{p; /^```$/q}' "$page" | sed '1d; $d' >footsteps.c
diff "$SOURCE/examples/footsteps.c" footsteps.c || fail "The manual's copy of the example differs."

export PKG_CONFIG_PATH="$PREFIX/$LIBDIR/pkgconfig" LD_LIBRARY_PATH="$PREFIX/$LIBDIR"
flags=$(sed -n 's/^cc footsteps.c -o footsteps $(pkg-config \(.*\))$/\1/p' "$page")
eval "\"\$CC\" -std=c99 footsteps.c -o footsteps $(pkg-config $flags)"
check_headless ./footsteps

quietly "$PREFIX/bin/md25" init mod
sed -i 's/update = function(rig, input, state)/& if input.time == 0.5 then rig:cue("shout") end/' mod/rules.lua
./footsteps "$game" mod | grep -qx '0.50 run shout' || fail "The host does not run a mod's rules."
