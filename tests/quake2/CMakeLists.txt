# The tests that run the game skip unless MD25_QUAKE2, in their environment, names the folder that
# holds q2ded. scripts/test-quake2 fetches it and sets that.
add_library(quake2_stand_in MODULE stand_in.c)
md25_options(quake2_stand_in)
set_target_properties(quake2_stand_in PROPERTIES PREFIX "" OUTPUT_NAME stand_in)
target_include_directories(quake2_stand_in PRIVATE ${PROJECT_SOURCE_DIR}/plugins/quake2)
target_link_libraries(quake2_stand_in PRIVATE ${CMAKE_DL_LIBS})

add_executable(quake2_md2_header test_md2_header.c ${PROJECT_SOURCE_DIR}/plugins/quake2/md2_header.c)
md25_options(quake2_md2_header)
target_include_directories(quake2_md2_header PRIVATE ${PROJECT_SOURCE_DIR}/plugins/quake2)
target_link_libraries(quake2_md2_header PRIVATE PkgConfig::CMOCKA)
add_test(NAME quake2_md2_header
  COMMAND quake2_md2_header ${PROJECT_BINARY_DIR}/game/players/demo/flag.md2)
set_tests_properties(quake2_md2_header PROPERTIES LABELS quake2)

add_custom_target(quake2_tests)
add_dependencies(quake2_tests
  quake2_stand_in quake2_md2_header md25_quake2 md25_program md25_shared md25_demo)

# An engine that was built without the sanitizers cannot load a library that has them.
set(subjects pack)
if(NOT MD25_SANITIZE)
  list(APPEND subjects players bodies mods levels limits crowd)
endif()
foreach(subject IN LISTS subjects)
  add_test(NAME quake2_${subject} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${subject}.py)
  set_tests_properties(quake2_${subject} PROPERTIES
    ENVIRONMENT MD25_BUILD=${PROJECT_BINARY_DIR} SKIP_RETURN_CODE 77 LABELS quake2)
endforeach()
