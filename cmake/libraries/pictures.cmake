# SDL2_image, with the formats that the manual names. It has the same decoders as Debian gives it, so
# a download sees the pixels that a build does, and has Debian's security patches.
configure_file(${libpng1.6}/scripts/pnglibconf.h.prebuilt include/pnglibconf.h COPYONLY)
library(png ${libpng1.6} FILES png*.c EXCEPT pngtest INCLUDE .)

function(configure_jpeg)
  set(JPEG_LIB_VERSION 62)
  set(LIBJPEG_TURBO_VERSION_NUMBER 2001000)
  set(BITS_IN_JSAMPLE 8)
  set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
  set(INLINE inline)
  set(THREAD_LOCAL _Thread_local)
  set(D_ARITH_CODING_SUPPORTED 1)
  foreach(header IN ITEMS jconfig.h jconfigint.h jversion.h)
    configure_file(${libjpeg-turbo}/${header}.in include/${header})
  endforeach()
endfunction()
configure_jpeg()
# Left out are programs, and files that others include.
library(jpeg ${libjpeg-turbo} FILES j*.c EXCEPT "jpegtran|jcstest|-tj|ext|565|jstdhuff|jcarith" INCLUDE .)

file(CONFIGURE OUTPUT include/src/webp/config.h CONTENT "// No SIMD, and no threads.\n")
library(webp ${libwebp} FILES src/dec/*.c src/dsp/*.c src/utils/*.c
  EXCEPT "/(enc|cost|ssim)|_(enc|msa|neon|sse2|sse41|mips32|mips_dsp_r2)" INCLUDE . src DEFINE HAVE_CONFIG_H)

library(SDL2_image ${libsdl2-image} FILES IMG*.c
  DEFINE LOAD_BMP LOAD_JPG LOAD_PCX LOAD_PNG LOAD_TGA LOAD_WEBP)
target_link_libraries(SDL2_image PRIVATE SDL2-static png jpeg webp)
install(FILES ${libsdl2-image}/SDL_image.h DESTINATION include/SDL2)
describe(SDL2_image "" "-lSDL2_image -lpng -ljpeg -lwebp -l:libz.a ${sdl_links}")
