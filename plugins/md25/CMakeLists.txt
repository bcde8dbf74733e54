# Lua is compiled in, unless the host or the system is to supply it. md25_lua.h includes whichever.
set(lua_copy ${CMAKE_CURRENT_BINARY_DIR}/md25_lua)
set(lua "")
set(lua_headers "")
if(MD25_LUA_TARGET)
  set(lua ${MD25_LUA_TARGET})
elseif(MD25_SYSTEM_LUA)
  find_package(Lua 5.4 EXACT REQUIRED)
  set(lua ${LUA_LIBRARIES})
  set(lua_headers ${LUA_INCLUDE_DIR})
else()
  include(cmake/fetch_lua.cmake)
  include(cmake/adapt_lua.cmake)
  set(lua_source ${MD25_LUA_SOURCE_DIR})
  if(NOT lua_source)
    set(lua_source ${PROJECT_BINARY_DIR}/lua-source)
    md25_fetch_lua(${lua_source})
  endif()
  md25_adapt_lua(${lua_source} ${lua_copy})
endif()
configure_file(lua/md25_lua.h.in md25_lua.h)
set(libm $<$<BOOL:${UNIX}>:m>)

set(root ${PROJECT_SOURCE_DIR})
set(generated ${CMAKE_CURRENT_BINARY_DIR}/stock_files.inc ${CMAKE_CURRENT_BINARY_DIR}/md2_normals.inc)
file(GLOB stock_files CONFIGURE_DEPENDS
  ${root}/scripts/anim/*.lua
  ${root}/scripts/anim/common/*.lua
  ${root}/data/layouts/*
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
target_include_directories(md25_headers INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# Compiled once, for both libraries.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(md25_objects OBJECT ${sources} ${generated})
md25_options(md25_objects)
set_target_properties(md25_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_definitions(md25_objects PRIVATE MD25_BUILDING)
target_include_directories(md25_objects PRIVATE src lua)
target_include_directories(md25_objects SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${lua_headers})
target_link_libraries(md25_objects PRIVATE md25_headers ${lua})
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # Fused multiply-adds and the x87's long registers would make results depend on the processor.
  # The rest make calls into libc and libm cheaper.
  target_compile_options(md25_objects PRIVATE -ffp-contract=off -fno-plt -fno-math-errno)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64" AND NOT EMSCRIPTEN)
    target_compile_options(md25_objects PRIVATE -msse2 -mfpmath=sse)
  endif()
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # GCC may spill an AVX register as if the stack were aligned to 32 bytes, which Windows's is not.
    include(CheckCCompilerFlag)
    check_c_compiler_flag(-Wa,-muse-unaligned-vector-move MD25_HAS_UNALIGNED_MOVES)
    if(MD25_HAS_UNALIGNED_MOVES)
      target_compile_options(md25_objects PRIVATE -Wa,-muse-unaligned-vector-move)
    else()
      target_compile_definitions(md25_objects PRIVATE MD25_NO_AVX2)
    endif()
  endif()
  # Lua's warnings are not ours to mend. It stays fast in every build, as rules are on a time limit.
  set(lua_options -w -O2 -fno-sanitize=all)
  if(MD25_SANITIZE)
    # Our edits free tables early, and only Lua itself would touch one that was freed too soon.
    list(APPEND lua_options -fsanitize=address)
  endif()
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # GCC's manual advises this for code with computed gotos, such as Lua's interpreter.
    list(APPEND lua_options -fno-gcse)
  endif()
  set_source_files_properties(lua/own_lua.c PROPERTIES COMPILE_OPTIONS "${lua_options}")
endif()
if(MD25_OWN_LUA)
  target_sources(md25_objects PRIVATE lua/own_lua.c)
endif()

add_library(md25_shared SHARED $<TARGET_OBJECTS:md25_objects>)
add_library(md25_static STATIC $<TARGET_OBJECTS:md25_objects>)
foreach(library md25_shared md25_static)
  md25_options(${library})
  # md25-config.cmake gives an installed package these anew.
  target_link_libraries(${library} PUBLIC md25_headers PRIVATE "$<BUILD_INTERFACE:${lua};${libm}>")
endforeach()
file(GLOB headers include/md25/*.h)
md25_name_library(md25 md25_shared md25_static ${headers})

# A host builds only the library that it links.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT MD25_INSTALL)
  set_target_properties(md25_objects md25_shared md25_static PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# A host uses the same name under add_subdirectory as after find_package.
function(md25_publish target name)
  add_library(md25::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endfunction()
md25_publish(md25_shared md25)
md25_publish(md25_static static)
md25_publish(md25_headers headers)
