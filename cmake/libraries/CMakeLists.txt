# The libraries that the md25 program needs, static and with only the parts that it uses, for the
# downloads. scripts/build-libraries runs this. Most are compiled straight from a list of files,
# because their own builds spend longer examining the system than compiling.
cmake_minimum_required(VERSION 3.21)
project(md25_libraries LANGUAGES C CXX)
set(MD25_SOURCES ${PROJECT_BINARY_DIR}/sources CACHE PATH "Where the libraries' sources are kept")
set(CMAKE_INSTALL_LIBDIR lib)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-O1 -w -DNDEBUG -ffile-prefix-map=${MD25_SOURCES}/=)
include(sources.cmake)

# Reading GCC's headers for AVX, which SDL.h and windows.h include, would take half of the build's time.
add_compile_definitions(SDL_DISABLE_IMMINTRIN_H)
if(WIN32)
  add_compile_options(-D_X86INTRIN_H_INCLUDED -D_IMMINTRIN_H_INCLUDED -include pmmintrin.h)
endif()

# library(NAME FOLDER FILES pattern... [EXCEPT regex] [INCLUDE folder...] [DEFINE macro...])
# Paths start from FOLDER. Headers that are written here go in include/ in the build folder.
function(library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 "" "" EXCEPT "FILES;INCLUDE;DEFINE")
  list(TRANSFORM _FILES PREPEND ${folder}/)
  list(TRANSFORM _INCLUDE PREPEND ${folder}/)
  file(GLOB files ${_FILES})
  if(_EXCEPT)
    list(FILTER files EXCLUDE REGEX "(${_EXCEPT})\\.c$")
  endif()
  add_library(${name} STATIC ${files})
  target_include_directories(${name} PUBLIC ${_INCLUDE} PRIVATE ${PROJECT_BINARY_DIR}/include)
  target_compile_definitions(${name} PRIVATE ${_DEFINE})
  install(TARGETS ${name})
endfunction()

# Tells pkg-config of a library, under the name that Debian's package gives it.
function(describe name flags links)
  configure_file(library.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

include(sdl.cmake)
include(pictures.cmake)
include(text.cmake)
include(epoxy.cmake)

set(json_inline inline)
foreach(feature IN ITEMS long_long localeconv atomic_builtins sync_builtins)
  set(json_have_${feature} 1)
endforeach()
configure_file(${jansson}/src/jansson_config.h.in include/jansson_config.h)
file(CONFIGURE OUTPUT include/jansson_private_config.h CONTENT "#define INITIAL_HASHTABLE_ORDER 3\n")
library(jansson ${jansson} FILES src/*.c INCLUDE src
  DEFINE HAVE_STDINT_H HAVE_UNISTD_H HAVE_SYS_TYPES_H HAVE_ATOMIC_BUILTINS
  $<$<BOOL:${WIN32}>:__USE_MINGW_ANSI_STDIO=1>)
install(FILES ${jansson}/src/jansson.h ${PROJECT_BINARY_DIR}/include/jansson_config.h TYPE INCLUDE)
describe(jansson "" -ljansson)

# All that it wants of C++'s library is `new` and `delete`.
add_subdirectory(${meshoptimizer} meshoptimizer)
target_link_libraries(meshoptimizer INTERFACE supc++)

library(minizip ${minizip} FILES zip.c ioapi.c DEFINE NOCRYPT)
install(FILES ${minizip}/zip.h ${minizip}/ioapi.h DESTINATION include/minizip)
describe(minizip "" "-lminizip -l:libz.a")

# These come built: zlib from Debian's package for either system, and cglm is all headers.
describe(zlib "" -l:libz.a)
install(DIRECTORY /usr/include/cglm TYPE INCLUDE)
describe(cglm "" -lm)

set(enet ${love}/src/libraries/enet/libenet)
file(CONFIGURE OUTPUT include/common/config.h CONTENT "// This copy of ENet includes LÖVE's settings.\n")
library(enet ${enet} FILES *.c INCLUDE include DEFINE HAS_FCNTL HAS_POLL HAS_INET_PTON HAS_INET_NTOP
  HAS_MSGHDR_FLAGS HAS_SOCKLEN_T)
install(DIRECTORY ${enet}/include/enet TYPE INCLUDE)

if(WIN32)
  describe(libenet "" "-lenet -lws2_32 -lwinmm")

  library(cmocka ${cmocka} FILES src/cmocka.c INCLUDE include DEFINE HAVE_MALLOC_H HAVE_INTTYPES_H
    HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_GCC_THREAD_LOCAL_STORAGE __USE_MINGW_ANSI_STDIO=1)
  install(FILES ${cmocka}/include/cmocka.h TYPE INCLUDE)
  describe(cmocka "" -lcmocka)
else()
  describe(libenet "" -lenet)
endif()
