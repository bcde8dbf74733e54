# Never built here: these give the linters the commands for what the tests build as a host would.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples EXCLUDE_FROM_ALL)
find_package(Lua 5.4 EXACT REQUIRED)
add_library(install_test_hosts OBJECT EXCLUDE_FROM_ALL host/beside_lua.c host/beside_luajit.c
  host/loader.c host/with_files.c)
target_include_directories(install_test_hosts SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(install_test_hosts PRIVATE md25::files)

if(TARGET gl_painter)
  add_library(example_test_hosts OBJECT EXCLUDE_FROM_ALL host/gl_picture.c host/watch_crowd.c)
  target_include_directories(example_test_hosts PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  target_link_libraries(example_test_hosts PRIVATE gl_painter trooper)
endif()

# A sanitized library cannot be linked into a plain host.
if(MD25_SANITIZE OR NOT MD25_INSTALL)
  return()
endif()

# Builds inside a host reuse this build's source of Lua. It is empty if this build has none.
get_directory_property(lua_source DIRECTORY ${PROJECT_SOURCE_DIR}/plugins/md25 DEFINITION lua_source)
set(settings
  SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR} PREFIX=${CMAKE_CURRENT_BINARY_DIR}/prefix
  LIBDIR=${CMAKE_INSTALL_LIBDIR} CC=${CMAKE_C_COMPILER} LUA_SOURCE=${lua_source})
foreach(name IN ITEMS prefix program manual headers pkg_config cmake_package deb examples love
    embedding subdirectory fetch_content portable luajit lua_source)
  add_test(NAME install_${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  set_tests_properties(install_${name} PROPERTIES
    ENVIRONMENT "${settings}" FIXTURES_REQUIRED installed SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
set_tests_properties(install_prefix PROPERTIES FIXTURES_SETUP installed FIXTURES_REQUIRED "")
# These build md25 again, so they start first, and the run does not end by waiting for one alone.
set_tests_properties(install_prefix install_fetch_content install_subdirectory PROPERTIES COST 100)
