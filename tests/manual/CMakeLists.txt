# The program's own tests cover what the pages run, so a sanitized build need not follow them too.
if(MD25_SANITIZE)
  return()
endif()

# Debian's own Python, which has python3-markdown-it.
function(add_manual_test name script)
  add_test(NAME manual_${name} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(manual_${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    ENVIRONMENT
    "MD25_ASSIMP=${MD25_ASSIMP_MODELS};MD25_GAME=${PROJECT_BINARY_DIR}/game;CC=${CMAKE_C_COMPILER}")
endfunction()

set(program $<TARGET_FILE:md25_program>)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  get_filename_component(name ${page} NAME_WE)
  string(REPLACE README index name ${name})
  add_manual_test(${name} follow.py ${page} ${program})
endforeach()
if(MD25_INSTALL) # the embedding page builds a host
  set_property(TEST manual_embedding PROPERTY FIXTURES_REQUIRED installed)
  set_property(TEST manual_embedding APPEND PROPERTY ENVIRONMENT
    MD25_PREFIX=${PROJECT_BINARY_DIR}/tests/install/prefix MD25_LIBDIR=${CMAKE_INSTALL_LIBDIR})
endif()
add_manual_test(readme follow.py ${PROJECT_SOURCE_DIR}/README.md ${program})
add_manual_test(links links.py)
add_manual_test(runner test_runner.py ${program})
