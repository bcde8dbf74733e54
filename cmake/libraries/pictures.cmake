# SDL2_image, with the formats that the manual names.
file(GLOB encoders ${libwebp}/src/dsp/*enc*.c ${libwebp}/src/dsp/cost*.c ${libwebp}/src/dsp/ssim*.c
  ${libwebp}/src/dsp/*_mips*.c ${libwebp}/src/dsp/*_msa.c ${libwebp}/src/dsp/*_sse*.c)
set_source_files_properties(${encoders} PROPERTIES HEADER_FILE_ONLY ON)
file(CONFIGURE OUTPUT include/src/webp/config.h CONTENT "// No SIMD, and no threads.\n")
library(webp ${libwebp} FILES src/dec/*.c src/dsp/*.c src/utils/*.c INCLUDE . src DEFINE HAVE_CONFIG_H)

library(SDL2_image ${libsdl2-image} FILES IMG*.c DEFINE USE_STBIMAGE SDL_IMAGE_SAVE_PNG=1
  SDL_IMAGE_SAVE_JPG=1 LOAD_BMP LOAD_JPG LOAD_PCX LOAD_PNG LOAD_TGA LOAD_WEBP)
target_link_libraries(SDL2_image PRIVATE SDL2-static webp)
install(FILES ${libsdl2-image}/SDL_image.h DESTINATION include/SDL2)
describe(SDL2_image "" "-lSDL2_image -lwebp ${sdl_links}")
