# Generates the demo character and its table into game/ in the build folder.
find_program(MD25_LUA NAMES lua5.4 lua54 lua REQUIRED)

set(game ${PROJECT_BINARY_DIR}/game)
set(demo ${game}/players/demo)
set(table_description ${PROJECT_SOURCE_DIR}/data/props/table/character.lua)
file(GLOB_RECURSE demo_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/demo/*)
file(GLOB demo_sidecars CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/framegroups/players/demo/*)

# The sidecars are copied so that the folder is a whole character wherever it is taken. The program
# reads the originals first, so editing them needs no rebuild.
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/demo.stamp
  COMMAND ${CMAKE_COMMAND} -E make_directory ${demo} ${game}/props/table
  COMMAND ${MD25_LUA} ${PROJECT_SOURCE_DIR}/data/demo/generate.lua ${game}
  COMMAND ${CMAKE_COMMAND} -E copy ${table_description} ${game}/props/table
  COMMAND ${CMAKE_COMMAND} -E copy ${demo_sidecars} ${demo}
  COMMAND ${CMAKE_COMMAND} -E touch ${PROJECT_BINARY_DIR}/demo.stamp
  DEPENDS ${demo_sources} ${demo_sidecars} ${table_description} ${PROJECT_SOURCE_DIR}/data/md2-normals.tsv
  COMMENT "Generating the demo character"
  VERBATIM)

# A sound for the tutorial. It is not under sound/, so no cue plays it until a mod takes a copy.
set(thud ${game}/data/sounds/thud.wav)
add_custom_command(
  OUTPUT ${thud}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${game}/data/sounds
  COMMAND ${MD25_LUA} ${PROJECT_SOURCE_DIR}/data/sounds/thud.lua ${thud}
  DEPENDS ${PROJECT_SOURCE_DIR}/data/sounds/thud.lua
  VERBATIM)
add_custom_target(md25_demo ALL DEPENDS ${PROJECT_BINARY_DIR}/demo.stamp ${thud})
