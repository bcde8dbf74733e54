# Where things are installed, relative to the prefix.
include(GNUInstallDirs)
set(MD25_INSTALL_GAMEDIR ${CMAKE_INSTALL_DATADIR}/md25)
if(NOT MD25_INSTALL_DLLDIR)
  set(MD25_INSTALL_DLLDIR ${CMAKE_INSTALL_BINDIR})
endif()

# The way from one of those folders to another. Either may have been given as an absolute path.
function(md25_relative_folder result from to)
  cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} NORMALIZE)
  cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} NORMALIZE)
  cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from})
  set(${result} ${to} PARENT_SCOPE)
endfunction()
