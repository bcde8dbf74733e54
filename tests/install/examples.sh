# The installed examples build against the installed package, and those in C show the right picture.
. "$SOURCE/tests/install/common.sh"
. "$here/drawing.sh"

cp "$here/host/gl_picture.c" "$here/host/watch_crowd.c" examples
cat >>examples/CMakeLists.txt <<'END'
add_executable(gl_picture gl_picture.c)
target_link_libraries(gl_picture PRIVATE gl_painter trooper m)
add_executable(watch_crowd crowd.c watch_crowd.c)
target_link_libraries(watch_crowd PRIVATE md25::md25 md25::files PkgConfig::SDL PkgConfig::GL m)
target_link_options(watch_crowd PRIVATE
  LINKER:--wrap=SDL_GetTicks64,--wrap=SDL_GL_SwapWindow,--wrap=md25_actor_bounds)
END
quietly cmake -S examples -B built -DCMAKE_PREFIX_PATH="$PREFIX" \
  -DCMAKE_C_FLAGS="$warnings -I$scratch/examples" -DCMAKE_CXX_FLAGS="$warnings"
quietly cmake --build built
check_headless built/headless
check_headless built/footsteps

! needs_library built/sdl_geometry 'lib\(E\?GL\|OpenGL\|epoxy\)' || fail "The SDL host links OpenGL."
SDL_VIDEODRIVER=none built/sdl_geometry "$game" $moment sdl.bmp
quietly built/irrlicht_node "$game" $moment irrlicht.bmp
quietly built/gl_picture "$game" $moment opengl.bmp
check_pictures sdl.bmp irrlicht.bmp opengl.bmp

/usr/bin/python3 "$here/check_crowd.py" built/watch_crowd "$game"
check_live_edits built/crowd

glue=$(sed -n '/^\/\/ ---- The glue/,$p' examples/crowd.c | grep -cvE '^ *(//|$)')
[ "$glue" -lt 100 ] || fail "The manual says that crowd.c has under 100 lines of glue, and it has $glue."
