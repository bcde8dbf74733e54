md25_add_wrapper(quake3 cgame${MD25_GAME_PROCESSOR})
target_compile_definitions(md25_quake3 PRIVATE
  MODULE_FILE="$<TARGET_FILE_NAME:md25_quake3>" MODULE_ENDING="${CMAKE_SHARED_MODULE_SUFFIX}")
