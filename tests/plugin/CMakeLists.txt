file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(plugin_test_support STATIC ${support})
md25_options(plugin_test_support)
target_link_libraries(plugin_test_support PUBLIC md25_static PkgConfig::CMOCKA m)
target_compile_definitions(plugin_test_support PUBLIC
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" DEMO_DIR="${PROJECT_BINARY_DIR}/game/players/demo")

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS tests)
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE test_ plugin_ name ${name})
  add_executable(${name} ${source})
  md25_options(${name})
  target_link_libraries(${name} PRIVATE plugin_test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# A host cannot choose a kernel, so this test looks inside.
target_include_directories(plugin_kernels PRIVATE ${PROJECT_SOURCE_DIR}/plugins/md25/src)
# So does the test of the skeletal readers, to see their joints before any posing.
target_include_directories(plugin_skeletal_formats PRIVATE ${PROJECT_SOURCE_DIR}/plugins/md25/src)
# And the test of large input, to reach the loader's limits without that much input.
target_include_directories(plugin_scaling PRIVATE ${PROJECT_SOURCE_DIR}/plugins/md25/src)
set_tests_properties(plugin_corpus PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME plugin_symbols COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/symbols.sh
  ${PROJECT_SOURCE_DIR}/plugins/md25/include/md25 $<TARGET_FILE:md25_shared> $<TARGET_FILE:md25_static>)
