add_library(quake3_stand_in_module MODULE stand_in_module.c)
md25_options(quake3_stand_in_module)

add_library(quake3_stand_in STATIC stand_in.c)
md25_options(quake3_stand_in)
target_link_libraries(quake3_stand_in PUBLIC engine_test_support ${CMAKE_DL_LIBS})
target_compile_definitions(quake3_stand_in PUBLIC
  STAND_IN_MODULE="$<TARGET_FILE:quake3_stand_in_module>"
  MODULE_FILE="$<TARGET_FILE_NAME:md25_quake3>")

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  cmake_path(GET source STEM name)
  string(REPLACE test_ quake3_ name ${name})
  add_executable(${name} ${source})
  md25_options(${name})
  target_link_libraries(${name} PRIVATE quake3_stand_in md25::files_static)
  add_dependencies(${name} md25_program md25_quake3 quake3_stand_in_module)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "ASAN_OPTIONS=exitcode=99;UBSAN_OPTIONS=exitcode=99"
    TIMEOUT 600)
endforeach()
