# SDL2, with windows, OpenGL, input and sound. On Linux it opens the system's libraries for these at
# run time, and does without any that is missing.
foreach(part IN ITEMS SHARED TEST RENDER JOYSTICK HAPTIC HIDAPI POWER SENSOR LOCALE DIRECTX XINPUT
    RENDER_D3D VULKAN KMSDRM RPI VIVANTE OSS JACK ESD ARTS NAS SNDIO LIBSAMPLERATE RPATH CCACHE MMX 3DNOW)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
if(WIN32)
  set(SDL_OPENGLES OFF CACHE BOOL "")
endif()
set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
set(SDL2_DISABLE_UNINSTALL ON CACHE BOOL "")
add_subdirectory(${libsdl2} sdl2)
target_compile_definitions(SDL2-static PRIVATE SDL_HAVE_BLIT_AUTO=0 SDL_HAVE_YUV=0)

install(TARGETS SDL2-static)
# SDL gathers its headers only as it builds, so they cannot be listed yet.
install(DIRECTORY ${PROJECT_BINARY_DIR}/sdl2/include/
  ${PROJECT_BINARY_DIR}/sdl2/include-config-$<LOWER_CASE:$<CONFIG>>/ DESTINATION include/SDL2)
# The program keeps its own main(), and so is a console program on Windows.
set(sdl_flags "-I\${prefix}/include/SDL2 -DSDL_MAIN_HANDLED")
set(system_links "-lm -ldl -lpthread")
if(WIN32)
  set(system_links "-lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -lsetupapi")
  # Under MinGW, SDL.h reads intrin.h whatever it is told, which triples a file's time to compile.
  string(APPEND sdl_flags " -D__INTRIN_H_")
endif()
set(sdl_links "-lSDL2 ${system_links}")
describe(sdl2 "${sdl_flags}" "${sdl_links}")
