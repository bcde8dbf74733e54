# Debian's own Python, which has python3-pil.
add_test(NAME darkplaces
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:md25_program>
    ${MD25_ASSIMP_MODELS}/sydney.md2)
set_tests_properties(darkplaces PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
