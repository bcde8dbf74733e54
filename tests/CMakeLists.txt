pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Gives one word that a shell script can run a target by. For Windows that is a script which starts Wine.
function(md25_runnable result target)
  set(command $<TARGET_FILE:${target}>)
  if(CMAKE_CROSSCOMPILING_EMULATOR)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/run-${target})
    file(GENERATE OUTPUT ${script}
      CONTENT "#!/bin/sh\nexec ${CMAKE_CROSSCOMPILING_EMULATOR} \"${command}\" \"$@\"\n"
      FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(command ${script})
  endif()
  set(${result} ${command} PARENT_SCOPE)
endfunction()

if(MINGW) # the tests get the 1 MiB of stack that Microsoft's linker would give a host
  add_link_options(-Wl,--stack,1048576)
endif()

add_subdirectory(plugin)
add_subdirectory(compat)
if(WIN32) # scripts/test-windows runs these
  add_subdirectory(games)
  add_subdirectory(windows)
  return()
endif()

add_subdirectory(engine)
add_subdirectory(files)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(manual)
add_subdirectory(convert)
add_subdirectory(quake3)
add_subdirectory(darkplaces)
add_subdirectory(quake2)

add_test(NAME layers
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/layers.py ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
