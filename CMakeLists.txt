cmake_minimum_required(VERSION 3.21)
project(md25 VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Animates split characters for Quake-style engines, with Lua rules")

option(MD25_ENGINE "Build the md25 program and the demo character" ${PROJECT_IS_TOP_LEVEL})
option(MD25_WRAPPERS "Build the game wrappers even without MD25_ENGINE; they need only zlib" OFF)
option(MD25_TESTS "Build the tests, which need MD25_ENGINE" ${PROJECT_IS_TOP_LEVEL})
option(MD25_INSTALL "Add the rules that install md25" ${PROJECT_IS_TOP_LEVEL})
option(MD25_WERROR "Treat warnings as errors" OFF)
option(MD25_SANITIZE "Build with ASan and UBSan" OFF)
option(MD25_SYSTEM_LUA "Link the system's Lua 5.4, and compile none in" OFF)
set(MD25_LUA_SOURCE_DIR "${MD25_LUA_SOURCE_DIR}" CACHE PATH
  "Lua 5.4's source, to compile in; if empty, apt-get fetches it")

set(MD25_OWN_LUA ON)
if(MD25_SYSTEM_LUA OR MD25_LUA_TARGET)
  set(MD25_OWN_LUA OFF)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/options.cmake)
if(MD25_ENGINE OR MD25_INSTALL)
  include(cmake/folders.cmake)
endif()

add_subdirectory(plugins/md25)

# A host that wants only the plugin needs no zlib. Inside a host's build, the files library is
# compiled only if the host links it, so there is no call to look for one.
set(MD25_FILES ON)
if(MD25_ENGINE OR MD25_WRAPPERS)
  find_package(ZLIB REQUIRED)
elseif(PROJECT_IS_TOP_LEVEL OR MD25_INSTALL)
  find_package(ZLIB)
  set(MD25_FILES ${ZLIB_FOUND})
endif()
if(MD25_FILES)
  add_subdirectory(plugins/files)
endif()

if(MD25_ENGINE)
  set(MD25_ASSIMP_MODELS /usr/share/assimp/models/MD2 CACHE PATH "Holds sydney.md2 and faerie.md2")
  find_package(PkgConfig REQUIRED)
  include(cmake/demo.cmake)
  include(cmake/examples.cmake)
  add_subdirectory(engine)
endif()

if(MD25_ENGINE OR MD25_WRAPPERS)
  add_subdirectory(plugins/wrapper)
  add_subdirectory(plugins/quake2)
  add_subdirectory(plugins/quake3)
endif()

if(MD25_INSTALL)
  include(cmake/install.cmake)
endif()

if(MD25_INSTALL AND MD25_ENGINE AND PROJECT_IS_TOP_LEVEL)
  include(cmake/deb.cmake)
endif()

if(MD25_ENGINE AND MD25_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(MD25_ENGINE AND PROJECT_IS_TOP_LEVEL AND NOT MD25_SANITIZE AND NOT WIN32)
  add_subdirectory(bench)
endif()
