add_executable(files_shell shell.c)
md25_options(files_shell)
target_link_libraries(files_shell PRIVATE md25::files)
foreach(name IN ITEMS layers changes mods)
  add_test(NAME files_${name}
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py $<TARGET_FILE:files_shell>)
  set_tests_properties(files_${name} PROPERTIES TIMEOUT 600)
endforeach()

add_executable(files_calls test_calls.c)
md25_options(files_calls)
target_link_libraries(files_calls PRIVATE md25::files_static engine_test_support)
add_test(NAME files_calls COMMAND files_calls)

add_executable(files_memory test_memory.c)
md25_options(files_memory)
target_link_libraries(files_memory PRIVATE md25::files_static engine_test_support)
foreach(wrapped IN ITEMS calloc realloc free fopen64 opendir clock_gettime)
  target_link_options(files_memory PRIVATE LINKER:--wrap=${wrapped})
endforeach()
add_test(NAME files_memory COMMAND files_memory)
set_tests_properties(files_memory PROPERTIES TIMEOUT 600)

# A sanitizer adds globals and imports of its own.
if(NOT MD25_SANITIZE)
  add_test(NAME files_symbols COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/symbols.sh
    ${PROJECT_SOURCE_DIR}/plugins/files/include/md25/files.h $<TARGET_FILE:md25_files>
    $<TARGET_FILE:md25_files_static>)
endif()
