# What the game wrappers share. It reads text with the plugin's code, which the static library has.
add_library(md25_wrapper STATIC game_table.c packed_files.c running_mod.c)
md25_options(md25_wrapper)
set_target_properties(md25_wrapper PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(md25_wrapper PUBLIC . PRIVATE ../md25/src)
target_link_libraries(md25_wrapper PUBLIC md25::static md25::files_static)
if(UNIX AND NOT APPLE)
  # A wrapper exports its game's entry points, and none of the libraries' functions.
  target_link_options(md25_wrapper INTERFACE LINKER:--exclude-libs,ALL)
endif()
