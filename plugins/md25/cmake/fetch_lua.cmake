# Gets Lua's source from the system's distribution.
include(${CMAKE_CURRENT_LIST_DIR}/apt_source.cmake)

# Unpacks the source into `folder`, unless an earlier run has.
function(md25_fetch_lua folder)
  if(EXISTS ${folder}/src/lua.h)
    return()
  endif()
  message(STATUS "Fetching Lua's source with apt-get")
  set(work ${folder}-download)
  file(REMOVE_RECURSE ${work} ${folder})
  md25_apt_source(${work} problem lua5.4)
  file(GLOB unpacked ${work}/lua5.4-*)
  if(NOT problem AND unpacked)
    file(RENAME ${unpacked} ${folder})
  endif()
  file(REMOVE_RECURSE ${work})
  if(NOT EXISTS ${folder}/src/lua.h)
    message(FATAL_ERROR "md25 compiles Lua 5.4 into itself, and cannot get its source: ${problem}\n"
      "Unpack Lua 5.4.4 or a later 5.4 from https://www.lua.org/ftp/, and give "
      "-DMD25_LUA_SOURCE_DIR=FOLDER. Or link the system's Lua, with -DMD25_SYSTEM_LUA=ON.")
  endif()
endfunction()
