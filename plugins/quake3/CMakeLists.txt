# The engine looks for a module whose name ends in its own word for the processor.
set(processor ${CMAKE_SYSTEM_PROCESSOR})
if(processor MATCHES "86|AMD64")
  set(processor x86)
  if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(processor x86_64)
  endif()
elseif(processor MATCHES "^arm")
  set(processor arm)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(md25_quake3 MODULE ${sources})
md25_options(md25_quake3)
set_target_properties(md25_quake3 PROPERTIES
  PREFIX ""
  OUTPUT_NAME cgame${processor}
  C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/games/quake3)
target_compile_definitions(md25_quake3 PRIVATE MODULE_FILE="$<TARGET_FILE_NAME:md25_quake3>")
target_include_directories(md25_quake3 PRIVATE ../md25/src)
target_link_libraries(md25_quake3 PRIVATE md25_wrapper ${CMAKE_DL_LIBS} m)
if(MD25_INSTALL)
  install(TARGETS md25_quake3 DESTINATION ${CMAKE_INSTALL_LIBDIR}/md25/quake3)
endif()
