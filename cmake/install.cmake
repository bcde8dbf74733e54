# What `cmake --install` gives. No installed file names the prefix, so the whole can be moved.
include(CMakePackageConfigHelpers)

# Given only the first, CMake would leave out the import libraries.
set(places RUNTIME DESTINATION ${MD25_INSTALL_DLLDIR} ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(TARGETS md25_shared md25_static md25_headers EXPORT md25-targets
  ${places} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY plugins/md25/include/md25 TYPE INCLUDE)
if(MD25_FILES)
  install(TARGETS md25_files md25_files_static EXPORT md25-targets
    ${places})
  install(DIRECTORY plugins/files/include/md25 TYPE INCLUDE)
endif()
if(WIN32) # from which any compiler can make an import library of its own kind
  install(FILES ${PROJECT_BINARY_DIR}/plugins/md25/md25.def TYPE LIB)
  install(FILES ${PROJECT_BINARY_DIR}/plugins/files/md25-files.def TYPE LIB OPTIONAL)
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/md25 RENAME copyright)
if(MD25_OWN_LUA)
  install(FILES ${PROJECT_BINARY_DIR}/plugins/md25/md25_lua/copyright-lua
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/md25)
endif()

# One game folder. What the manual names as data/... keeps that name, and so is on the search path.
install(DIRECTORY scripts/anim DESTINATION ${MD25_INSTALL_GAMEDIR}/scripts)
install(DIRECTORY data/framegroups/ DESTINATION ${MD25_INSTALL_GAMEDIR})
if(MD25_ENGINE)
  install(TARGETS md25_program)
  install(FILES docs/md25.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  # The build's copies of the sidecars may be older than those above.
  install(DIRECTORY ${PROJECT_BINARY_DIR}/game/ DESTINATION ${MD25_INSTALL_GAMEDIR}
    PATTERN *.framegroups EXCLUDE)
  install(DIRECTORY data/characters data/games data/layouts data/scenarios data/sounds
    DESTINATION ${MD25_INSTALL_GAMEDIR}/data)
endif()

function(md25_install_cmake_package)
  set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/md25)
  set(config ${PROJECT_BINARY_DIR}/package/md25-config)
  configure_package_config_file(cmake/md25-config.cmake.in ${config}.cmake
    INSTALL_DESTINATION ${folder} PATH_VARS MD25_INSTALL_GAMEDIR NO_SET_AND_CHECK_MACRO)
  write_basic_package_version_file(${config}-version.cmake COMPATIBILITY AnyNewerVersion)
  install(EXPORT md25-targets NAMESPACE md25:: DESTINATION ${folder})
  install(FILES ${config}.cmake ${config}-version.cmake DESTINATION ${folder})
endfunction()

# Lua's own .pc file has another name on every system, so ours names the library instead.
function(md25_lua_flags result)
  set(flags -llua)
  if(LUA_LIBRARY MATCHES "^(.*)/lib([^/]+)\\.(a|so|dylib)[.0-9]*$")
    set(flags -l${CMAKE_MATCH_2})
    if(NOT CMAKE_MATCH_1 IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      set(flags "-L${CMAKE_MATCH_1} ${flags}")
    endif()
  endif()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

function(md25_install_pkg_config)
  set(folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  md25_relative_folder(to_headers ${folder} ${CMAKE_INSTALL_INCLUDEDIR})
  md25_relative_folder(to_game ${folder} ${MD25_INSTALL_GAMEDIR})
  set(lua_flags "")
  if(NOT MD25_OWN_LUA)
    md25_lua_flags(lua_flags)
  endif()
  configure_file(cmake/md25.pc.in package/md25.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/md25.pc DESTINATION ${folder})
  if(MD25_FILES)
    configure_file(cmake/md25-files.pc.in package/md25-files.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/md25-files.pc DESTINATION ${folder})
  endif()
endfunction()

md25_install_cmake_package()
md25_install_pkg_config()
