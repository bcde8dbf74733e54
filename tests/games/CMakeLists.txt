# The wrappers for Windows, in stand-in engines. The script compiles those, so that it can test a
# download too.
add_test(NAME games_windows
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_windows.py $<TARGET_FILE:md25_program>)
