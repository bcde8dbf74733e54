# The examples build against the installed package, and the two that draw show the right picture.
. "$SOURCE/tests/install/common.sh"

warnings="-Wall -Wextra -Wconversion -Wshadow -pedantic -Werror"
cp -R "$SOURCE/examples" .
quietly cmake -S examples -B built -DCMAKE_PREFIX_PATH="$PREFIX" \
  -DCMAKE_C_FLAGS="$warnings" -DCMAKE_CXX_FLAGS="$warnings"
quietly cmake --build built
check_headless built/headless

moment=1.625 # between two ticks, and during a shot

! needs_library built/sdl_geometry 'lib\(E\?GL\|OpenGL\|epoxy\)' || fail "The SDL host links OpenGL."
SDL_VIDEODRIVER=none built/sdl_geometry "$game" $moment sdl.bmp

mkfifo display
Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 640x640x24 >display 2>xvfb.log &
server=$!
trap 'kill $server; rm -rf "$scratch"' EXIT
read -r number <display || fail "$(cat xvfb.log)" "Xvfb did not start."
export DISPLAY=":$number"
quietly built/irrlicht_node "$game" $moment irrlicht.bmp

# What examples/trooper.c does, as a scenario.
printf '%s\n' "0 forward=300 fire" "0.5 fire" "1 fire" "1.5 fire" "0..1.6 pitch=40..-24" >trooper.txt
"$PREFIX/bin/md25" export --input trooper.txt --hz 20 --at $moment -o right.obj
"$PREFIX/bin/md25" export --input trooper.txt --hz 20 --at 1.675 -o late.obj
/usr/bin/python3 "$here/compare_pictures.py" "$game/players/demo" right.obj late.obj \
  sdl.bmp irrlicht.bmp
