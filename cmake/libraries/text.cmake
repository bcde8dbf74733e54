# SDL2_ttf, and as much of FreeType as draws TrueType and OpenType fonts.
file(CONFIGURE OUTPUT include/freetype_modules.h CONTENT [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
file(CONFIGURE OUTPUT include/freetype_options.h CONTENT [[
#include <freetype/config/ftoption.h>
#undef FT_CONFIG_OPTION_USE_ZLIB
]])
set(files base/ftsystem base/ftinit base/ftdebug base/ftbase base/ftbitmap base/ftglyph base/ftmm
  base/ftstroke truetype/truetype cff/cff psaux/psaux psnames/psnames sfnt/sfnt smooth/smooth)
list(TRANSFORM files REPLACE "(.+)" "src/\\1.c")
library(freetype ${freetype} FILES ${files} INCLUDE include DEFINE FT2_BUILD_LIBRARY
  FT_CONFIG_MODULES_H="freetype_modules.h" FT_CONFIG_OPTIONS_H="freetype_options.h")

library(SDL2_ttf ${libsdl2-ttf} FILES SDL_ttf.c DEFINE TTF_USE_SDF=0)
target_link_libraries(SDL2_ttf PRIVATE SDL2-static freetype)
install(FILES ${libsdl2-ttf}/SDL_ttf.h DESTINATION include/SDL2)
describe(SDL2_ttf "" "-lSDL2_ttf -lfreetype ${sdl_links}")
