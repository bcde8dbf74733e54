# The examples' sources, to copy, and the headers as a module that LuaJIT's FFI can read.

# ffi.cdef has no preprocessor. The headers use one only for guards, C++ and exports.
function(md25_write_cdef output)
  set(declarations "")
  foreach(header IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} text)
    string(REGEX REPLACE "\n#ifdef __cplusplus\n[^\n]*\n#endif" "" text "${text}")
    string(REGEX REPLACE "\n#[^\n]*" "" text "${text}")
    string(REPLACE "MD25_API " "" text "${text}")
    string(APPEND declarations "${text}")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
-- md25.h and files.h of md25 @PROJECT_VERSION@, for LuaJIT:  ffi.cdef((require "md25_cdef"))
return [==[
@declarations@]==]
]])
endfunction()

md25_write_cdef(${PROJECT_BINARY_DIR}/md25_cdef.lua
  ${PROJECT_SOURCE_DIR}/plugins/md25/include/md25/md25.h
  ${PROJECT_SOURCE_DIR}/plugins/files/include/md25/files.h)

if(MD25_INSTALL)
  install(FILES ${PROJECT_BINARY_DIR}/md25_cdef.lua DESTINATION ${CMAKE_INSTALL_DATADIR}/lua/5.1)
  install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/md25)
endif()
