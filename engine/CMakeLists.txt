pkg_check_modules(ENGINE_LIBRARIES REQUIRED IMPORTED_TARGET sdl2 SDL2_image SDL2_ttf epoxy cglm)

# All of the program but main(), so that tests can link its parts.
file(GLOB engine_sources CONFIGURE_DEPENDS */*.c)
add_library(md25_engine STATIC ${engine_sources})
md25_options(md25_engine)
target_include_directories(md25_engine PUBLIC .)
target_link_libraries(md25_engine PUBLIC md25_headers PkgConfig::ENGINE_LIBRARIES m)
target_compile_definitions(md25_engine PRIVATE
  MD25_VERSION="${PROJECT_VERSION}"
  MD25_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  MD25_PLUGIN_FILE="$<TARGET_FILE_NAME:md25_shared>")
