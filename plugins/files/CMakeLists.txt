set(plugin ${PROJECT_SOURCE_DIR}/plugins/md25/src)
set(zlib z)
if(TARGET ZLIB::ZLIB)
  set(zlib ZLIB::ZLIB)
endif()

# The library never calls the plugin. It has its own copy of the code that decodes text.
file(GLOB sources CONFIGURE_DEPENDS src/*.c)
md25_drop_other_systems(sources)
add_library(md25_files_objects OBJECT ${sources} ${plugin}/base/text.c ${plugin}/base/encoding.c)
md25_options(md25_files_objects)
set_target_properties(md25_files_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(md25_files_objects PRIVATE include ${PROJECT_SOURCE_DIR} ${plugin})
target_link_libraries(md25_files_objects PRIVATE md25_headers ${zlib})

# A static library shows its private names to the linker, and a host may have a path_join of its own.
# So each name that a private header declares is compiled with a prefix.
file(GLOB headers CONFIGURE_DEPENDS src/*.h)
list(APPEND headers ${plugin}/base/text.h ${plugin}/base/encoding.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(renames "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\n[A-Za-z][A-Za-z0-9_ *]+(\\(|\\[\\])" declarations "${text}")
  list(FILTER declarations EXCLUDE REGEX "^\n(static|typedef) ")
  list(TRANSFORM declarations REPLACE "^.*[ *]([a-z0-9_]+)[^a-z]+$" "\\1=mdf_\\1")
  list(APPEND renames ${declarations})
endforeach()
target_compile_definitions(md25_files_objects PRIVATE MD25_BUILDING ${renames})

add_library(md25_files SHARED $<TARGET_OBJECTS:md25_files_objects>)
add_library(md25_files_static STATIC $<TARGET_OBJECTS:md25_files_objects>)
foreach(library md25_files md25_files_static)
  md25_options(${library})
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  # md25-config.cmake gives an installed package the last two anew.
  target_link_libraries(${library}
    PUBLIC md25_headers PRIVATE "$<BUILD_INTERFACE:${zlib};$<$<BOOL:${UNIX}>:m>>")
endforeach()
md25_name_library(md25-files md25_files md25_files_static
  ${CMAKE_CURRENT_SOURCE_DIR}/include/md25/files.h)

if(NOT PROJECT_IS_TOP_LEVEL AND NOT MD25_INSTALL)
  set_target_properties(md25_files_objects md25_files md25_files_static PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

md25_publish(md25_files files)
md25_publish(md25_files_static files_static)
