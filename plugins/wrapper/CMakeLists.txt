# What the game wrappers share. It reads text with the plugin's code, which the static library has.
file(GLOB sources CONFIGURE_DEPENDS *.c)
md25_drop_other_systems(sources)
add_library(md25_wrapper STATIC ${sources})
md25_options(md25_wrapper)
set_target_properties(md25_wrapper PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(md25_wrapper PUBLIC . PRIVATE ../md25/src)
target_link_libraries(md25_wrapper PUBLIC md25::static md25::files_static ${CMAKE_DL_LIBS})
if(UNIX AND NOT APPLE)
  # A wrapper exports its game's entry points, and none of the libraries' functions.
  target_link_options(md25_wrapper INTERFACE LINKER:--exclude-libs,ALL)
endif()

# The engines' word for the processor, with which many a library's name ends.
set(processor ${CMAKE_SYSTEM_PROCESSOR})
if(processor MATCHES "86|AMD64")
  set(processor x86)
  if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(processor x86_64)
  endif()
elseif(processor MATCHES "^arm")
  set(processor arm)
endif()
set(MD25_GAME_PROCESSOR ${processor} PARENT_SCOPE)

add_custom_target(md25_wrappers)

# Builds the current folder's sources as md25_GAME, whose file is games/GAME/NAME.so or NAME.dll.
function(md25_add_wrapper game name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_library(md25_${game} MODULE ${sources})
  md25_options(md25_${game})
  set_target_properties(md25_${game} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} C_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/games/${game})
  target_include_directories(md25_${game} PRIVATE ../md25/src)
  target_link_libraries(md25_${game} PRIVATE md25_wrapper $<$<BOOL:${UNIX}>:m>)
  add_dependencies(md25_wrappers md25_${game})
  if(MD25_INSTALL)
    install(TARGETS md25_${game} DESTINATION ${CMAKE_INSTALL_LIBDIR}/md25/${game} COMPONENT wrappers)
  endif()
endfunction()
