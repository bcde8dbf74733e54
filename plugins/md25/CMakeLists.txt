pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
find_library(MD25_LIBM m)

set(root ${PROJECT_SOURCE_DIR})
set(generated ${CMAKE_CURRENT_BINARY_DIR}/stock_files.inc ${CMAKE_CURRENT_BINARY_DIR}/md2_normals.inc)
file(GLOB stock_files CONFIGURE_DEPENDS
  ${root}/scripts/anim/*.lua
  ${root}/data/framegroups/players/md25/*
  ${root}/data/framegroups/players/classic/*)
add_custom_command(
  OUTPUT ${generated}
  COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUT=${CMAKE_CURRENT_BINARY_DIR}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS cmake/embed.cmake ${stock_files} ${root}/data/md2-normals.tsv
  COMMENT "Embedding the stock rules and sidecars"
  VERBATIM)

add_library(md25_headers INTERFACE)
target_include_directories(md25_headers INTERFACE include)

# Compiled once, for both libraries.
file(GLOB sources CONFIGURE_DEPENDS src/*/*.c)
add_library(md25_objects OBJECT ${sources} ${generated})
md25_options(md25_objects)
set_target_properties(md25_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_definitions(md25_objects PRIVATE MD25_BUILDING)
target_include_directories(md25_objects PRIVATE src ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(md25_objects PRIVATE md25_headers PkgConfig::LUA)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # Fused multiply-adds would make results depend on the processor. The rest make calls into Lua and
  # libm cheaper.
  target_compile_options(md25_objects PRIVATE -ffp-contract=off -fno-plt -fno-math-errno)
endif()

add_library(md25_shared SHARED $<TARGET_OBJECTS:md25_objects>)
add_library(md25_static STATIC $<TARGET_OBJECTS:md25_objects>)
foreach(library md25_shared md25_static)
  md25_options(${library})
  set_target_properties(${library} PROPERTIES
    OUTPUT_NAME md25 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${library}
    PUBLIC md25_headers PRIVATE PkgConfig::LUA $<$<BOOL:${MD25_LIBM}>:${MD25_LIBM}>)
endforeach()
