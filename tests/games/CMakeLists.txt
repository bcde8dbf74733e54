# The wrappers for Windows, in stand-in engines. The script compiles those, so that it can test a
# download too.
add_test(NAME games_windows
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_windows.py $<TARGET_FILE:md25_program>)

# Never built here: this gives the linter their commands.
add_library(stand_in_engines OBJECT EXCLUDE_FROM_ALL
  quake2_engine_windows.c quake2_game_windows.c quake3_engine_windows.c)
target_include_directories(stand_in_engines PRIVATE ../.. ../../plugins/quake2 ../../plugins/wrapper)
