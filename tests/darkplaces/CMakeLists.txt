# It is built beside the program, where a host looks for the plugin.
add_executable(darkplaces_edit edit.c)
md25_options(darkplaces_edit)
target_link_libraries(darkplaces_edit PRIVATE md25_engine)
set_target_properties(darkplaces_edit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Debian's own Python, which has python3-pil.
add_test(NAME darkplaces
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:md25_program>
    ${MD25_ASSIMP_MODELS}/sydney.md2 $<TARGET_FILE:darkplaces_edit>)
set_tests_properties(darkplaces PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
