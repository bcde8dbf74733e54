pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_subdirectory(plugin)
add_subdirectory(engine)
add_subdirectory(files)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(compat)
add_subdirectory(manual)
add_subdirectory(convert)
add_subdirectory(quake3)
add_subdirectory(darkplaces)
add_subdirectory(quake2)

add_test(NAME layers
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/layers.py ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
