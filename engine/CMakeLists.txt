pkg_check_modules(ENGINE_LIBRARIES REQUIRED IMPORTED_TARGET
  sdl2 SDL2_image SDL2_ttf epoxy cglm libenet minizip zlib jansson)
find_package(meshoptimizer REQUIRED)

# Writes a header that holds each file as a string: part.vert becomes part_vert.
function(md25_embed_text header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(strings "")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND strings "static const char ${name}[] = {${bytes}0};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${header} CONTENT "@strings@" @ONLY)
endfunction()

file(GLOB shaders CONFIGURE_DEPENDS render/shaders/*)
md25_embed_text(shader_sources.h ${shaders})
file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/mod/*)
md25_embed_text(mod_templates.h ${templates} ${PROJECT_SOURCE_DIR}/scripts/anim/types/md25.lua)
file(GLOB game_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/games/*)
md25_embed_text(game_files.h ${game_files})

# MD2's table of normals, as initialisers.
set(normals_file ${PROJECT_SOURCE_DIR}/data/md2-normals.tsv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${normals_file})
file(STRINGS ${normals_file} normals REGEX "^[0-9]")
list(TRANSFORM normals REPLACE "^[0-9]+\t([^\t]+)\t([^\t]+)\t([-.0-9]+).*" "{\\1F, \\2F, \\3F}")
list(JOIN normals ",\n" normals)
file(CONFIGURE OUTPUT md2_normals.inc CONTENT "@normals@" @ONLY)

# The program decodes text, suggests names and packs bytes with the plugin's code, so that the two
# agree. It compiles its own copy, since it loads the plugin at run time like any other host.
#
# It compiles the files library too, but for its public interface: it calls what lies beneath that, by
# names that have no prefix.
set(plugin_sources ${PROJECT_SOURCE_DIR}/plugins/md25/src)
file(GLOB files_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/plugins/files/src/*.c)
list(FILTER files_sources EXCLUDE REGEX "/files\\.c$")
md25_drop_other_systems(files_sources)
add_library(md25_engine_borrowed OBJECT ${files_sources}
  ${plugin_sources}/base/text.c ${plugin_sources}/base/encoding.c ${plugin_sources}/base/byte_stream.c)
target_sources(md25_engine_borrowed PRIVATE ../plugins/wrapper/game_table.c
  ../plugins/quake2/table_form.c ../plugins/quake3/table.c
  ${plugin_sources}/formats/sidecar/pose_runs.c)
# The editor reads a sidecar with the plugin's reader, to learn where each field is.
foreach(name IN ITEMS base/arena base/host base/loader base/path model/scene formats/sidecar/annotations
    formats/sidecar/framegroups formats/sidecar/sidecar_lines)
  target_sources(md25_engine_borrowed PRIVATE ${plugin_sources}/${name}.c)
endforeach()
set_source_files_properties(edit/sidecar_reading.c PROPERTIES INCLUDE_DIRECTORIES ${plugin_sources})
md25_options(md25_engine_borrowed)
target_include_directories(md25_engine_borrowed PRIVATE ${plugin_sources} ${PROJECT_SOURCE_DIR})
target_link_libraries(md25_engine_borrowed PRIVATE md25_headers ZLIB::ZLIB)

# All of the program but main(), so that tests can link its parts.
file(GLOB engine_sources CONFIGURE_DEPENDS */*.c */*/*.c)
md25_drop_other_systems(engine_sources)
add_library(md25_engine STATIC ${engine_sources} $<TARGET_OBJECTS:md25_engine_borrowed>)
md25_options(md25_engine)
target_include_directories(md25_engine PUBLIC . ${PROJECT_SOURCE_DIR}
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(md25_engine PUBLIC md25_headers PkgConfig::ENGINE_LIBRARIES
  meshoptimizer::meshoptimizer m)
target_compile_definitions(md25_engine PRIVATE $<$<BOOL:${MD25_SANITIZE}>:MD25_SANITIZE>)
# SDL.h would include every x86 intrinsic, which more than doubles a file's time to compile or lint.
target_compile_definitions(md25_engine PUBLIC SDL_DISABLE_IMMINTRIN_H)
if(MINGW) # and so would its windows.h, which OpenGL and ENet bring in
  target_compile_definitions(md25_engine PRIVATE _X86INTRIN_H_INCLUDED)
endif()

# The program holds only relative paths, so a prefix can move. The way to the source tree is in a
# file that is never installed.
md25_relative_folder(to_libraries ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_LIBDIR})
md25_relative_folder(to_game ${CMAKE_INSTALL_BINDIR} ${MD25_INSTALL_GAMEDIR})
set(source_note source-folder.txt)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/${source_note} CONTENT "${PROJECT_SOURCE_DIR}")
if(WIN32)
  set(built_plugin $<TARGET_FILE_NAME:md25_shared>)
  set(installed_plugin ${built_plugin})
else()
  set(built_plugin $<TARGET_LINKER_FILE_NAME:md25_shared>)
  set(installed_plugin $<TARGET_SONAME_FILE_NAME:md25_shared>)
endif()
set(places
  MD25_SOURCE_NOTE="${source_note}"
  MD25_BUILT_PLUGIN="${built_plugin}"
  MD25_INSTALLED_PLUGIN="${to_libraries}/${installed_plugin}"
  MD25_INSTALLED_GAME="${to_game}")
set_source_files_properties(files/home.c PROPERTIES COMPILE_DEFINITIONS "${places}")
set_source_files_properties(pack/target.c PROPERTIES COMPILE_DEFINITIONS
  "MD25_INSTALLED_WRAPPERS=\"${to_libraries}/md25\";MD25_MODULE_ENDING=\"${CMAKE_SHARED_MODULE_SUFFIX}\"")

add_executable(md25_program main.c)
md25_options(md25_program)
target_link_libraries(md25_program PRIVATE md25_engine)
target_compile_definitions(md25_program PRIVATE MD25_VERSION="${PROJECT_VERSION}")
set_target_properties(md25_program PROPERTIES
  OUTPUT_NAME md25
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  target_link_libraries(md25_engine PUBLIC shell32 shlwapi ws2_32)
  target_link_options(md25_program PRIVATE LINKER:--stack,8388608) # as on Linux
endif()
add_dependencies(md25_program md25_shared md25_demo)
