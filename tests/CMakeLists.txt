pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_subdirectory(plugin)
add_subdirectory(engine)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(compat)
