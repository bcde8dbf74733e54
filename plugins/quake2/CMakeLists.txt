file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(md25_quake2 MODULE ${sources})
md25_options(md25_quake2)
set_target_properties(md25_quake2 PROPERTIES
  PREFIX "" OUTPUT_NAME game C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/games/quake2)
target_include_directories(md25_quake2 PRIVATE ../md25/src)
target_link_libraries(md25_quake2 PRIVATE md25_wrapper ${CMAKE_DL_LIBS} m)
if(MD25_INSTALL)
  install(TARGETS md25_quake2 DESTINATION ${CMAKE_INSTALL_LIBDIR}/md25/quake2)
endif()
