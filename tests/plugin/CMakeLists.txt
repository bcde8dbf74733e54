file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(plugin_test_support STATIC ${support})
md25_options(plugin_test_support)
target_link_libraries(plugin_test_support PUBLIC md25_static PkgConfig::CMOCKA m)
target_compile_definitions(plugin_test_support PUBLIC
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" DEMO_DIR="${PROJECT_BINARY_DIR}/game/players/demo")
target_compile_definitions(plugin_test_support INTERFACE MD25_OWN_LUA=$<BOOL:${MD25_OWN_LUA}>)

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS tests)
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE test_ plugin_ name ${name})
  add_executable(${name} ${source})
  md25_options(${name})
  target_link_libraries(${name} PRIVATE plugin_test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_executable(plugin_vector_kernels compare_kernels.c)
md25_options(plugin_vector_kernels)
target_link_libraries(plugin_vector_kernels PRIVATE md25_static m)
add_test(NAME plugin_vector_kernels COMMAND plugin_vector_kernels)

add_executable(plugin_measure_wobble measure_wobble.c)
md25_options(plugin_measure_wobble)
target_link_libraries(plugin_measure_wobble PRIVATE plugin_test_support)

# These look inside: to choose a kernel, to see or make joints, and to reach the loader's
# limits without that much input.
foreach(name IN ITEMS kernels vector_kernels skeletal_formats scaling borrowing)
  target_include_directories(plugin_${name} PRIVATE ${PROJECT_SOURCE_DIR}/plugins/md25/src)
endforeach()
set_tests_properties(plugin_corpus plugin_vector_kernels PROPERTIES SKIP_RETURN_CODE 77)

# Defines a macro for plugin_lint: the files that match the patterns, as a list of strings.
function(list_for_lint macro)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  list(JOIN files "\",\"" files)
  target_compile_definitions(plugin_lint PRIVATE "${macro}=\"${files}\"")
endfunction()
list_for_lint(STOCK_FILES scripts/anim/*.lua scripts/anim/common/*.lua)
list_for_lint(CASE_FILES tests/plugin/lua/*.lua)

# The manual's own code for hits in the past.
set(page ${PROJECT_SOURCE_DIR}/docs/hits.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} manual)
string(REGEX MATCH "## Hits in the past.*" manual "${manual}")
string(REGEX MATCH "```c\n(.*)" manual "${manual}")
string(REGEX REPLACE "\n```.*" "" recipe "${CMAKE_MATCH_1}")
file(CONFIGURE OUTPUT past_hits_recipe.h CONTENT "@recipe@\n" @ONLY)
target_include_directories(plugin_past_hits SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

target_link_libraries(plugin_threads PRIVATE -pthread $<$<BOOL:${MINGW}>:-static>)

add_test(NAME plugin_symbols COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/symbols.sh
  ${PROJECT_SOURCE_DIR}/plugins/md25/include/md25 $<TARGET_FILE:md25_shared> $<TARGET_FILE:md25_static>
  ${MD25_OWN_LUA})

add_executable(plugin_run_cases lua/run_cases.c)
md25_options(plugin_run_cases)
target_link_libraries(plugin_run_cases PRIVATE md25_static)
md25_runnable(run_cases plugin_run_cases)
set(cases ${CMAKE_CURRENT_SOURCE_DIR}/lua)
if(WIN32)
  set(locales German Turkish)
endif()
add_test(NAME plugin_idioms COMMAND sh ${cases}/idioms.sh ${run_cases} ${MD25_LUA})
add_test(NAME plugin_locales COMMAND sh ${cases}/locales.sh ${run_cases} ${locales})
set_tests_properties(plugin_locales PROPERTIES SKIP_RETURN_CODE 77)
if(NOT MD25_OWN_LUA)
  set_tests_properties(plugin_idioms plugin_locales PROPERTIES DISABLED ON)
endif()
