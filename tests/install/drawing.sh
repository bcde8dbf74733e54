# For tests of the examples that draw. It gives them a display, and the installed examples to copy.
cp -R "$PREFIX/share/doc/md25/examples" .
warnings="-Wall -Wextra -Wconversion -Wshadow -pedantic -Werror"

mkfifo display
Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 960x600x24 >display 2>xvfb.log &
server=$!
trap 'kill $server; rm -rf "$scratch"' EXIT
read -r number <display || fail "$(cat xvfb.log)" "Xvfb did not start."
export DISPLAY=":$number" SDL_VIDEODRIVER=x11

# The examples draw one tick behind, so this shows 1.625: between two ticks, and during a shot.
moment=1.675

# Each picture must show what the program makes of examples/trooper.c's inputs, and not a tick later.
check_pictures() {
  printf '%s\n' "0 forward=300 fire" "0.5 fire" "1 fire" "1.5 fire" "0..2 pitch=40..-40" >trooper.txt
  "$PREFIX/bin/md25" export --input trooper.txt --hz 40 --at 1.625 -o right.obj
  "$PREFIX/bin/md25" export --input trooper.txt --hz 40 --at $moment -o late.obj
  /usr/bin/python3 "$here/compare_pictures.py" "$game/players/demo" right.obj late.obj "$@"
}

# Runs a game on a new mod, and edits the mod under it.
check_live_edits() {
  quietly "$PREFIX/bin/md25" init mod
  /usr/bin/python3 "$here/live_edits.py" mod "$@" "$game" mod
}
