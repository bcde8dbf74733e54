# Hosts of an installed md25:  cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.21)
project(md25_examples LANGUAGES C CXX)

if(NOT TARGET md25::md25)
  find_package(md25 REQUIRED)
endif()

add_executable(headless headless.c)
target_link_libraries(headless PRIVATE md25::md25)

add_library(trooper STATIC trooper.c)
target_link_libraries(trooper PUBLIC md25::md25)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(SDL IMPORTED_TARGET sdl2>=2.0.18 SDL2_image)
endif()
if(SDL_FOUND)
  add_executable(sdl_geometry sdl_geometry.c)
  target_link_libraries(sdl_geometry PRIVATE trooper PkgConfig::SDL)
else()
  message(STATUS "sdl_geometry is left out, for want of SDL2 and SDL2_image")
endif()

find_path(IRRLICHT_HEADERS irrlicht.h PATH_SUFFIXES irrlicht)
find_library(IRRLICHT_LIBRARY Irrlicht)
if(IRRLICHT_HEADERS AND IRRLICHT_LIBRARY)
  add_executable(irrlicht_node irrlicht_node.cpp)
  target_include_directories(irrlicht_node SYSTEM PRIVATE ${IRRLICHT_HEADERS})
  target_link_libraries(irrlicht_node PRIVATE trooper ${IRRLICHT_LIBRARY})
else()
  message(STATUS "irrlicht_node is left out, for want of Irrlicht")
endif()
