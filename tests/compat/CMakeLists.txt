# What a release has promised. docs/development.md says how these files may change.
add_executable(compat_host host.c)
md25_options(compat_host)
target_link_libraries(compat_host PRIVATE md25_shared m)

md25_runnable(program md25_program)
md25_runnable(host compat_host)
add_test(NAME compat_mod_and_host COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/replay.sh
  ${program} ${host} ${MD25_ASSIMP_MODELS})

add_executable(compat_readme_host readme_host.c)
md25_options(compat_readme_host)
target_link_libraries(compat_readme_host PRIVATE md25_shared)
add_test(NAME compat_readme_host COMMAND compat_readme_host ${PROJECT_BINARY_DIR}/game)
set_tests_properties(compat_readme_host PROPERTIES PASS_REGULAR_EXPRESSION "^(0\\.[0-9]+ run footstep\n)+$")

if(NOT CMAKE_CROSSCOMPILING) # it compiles and runs a program of its own
  add_test(NAME compat_interface COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/interface.py ${program})
  set_tests_properties(compat_interface PROPERTIES
    ENVIRONMENT CC=${CMAKE_C_COMPILER} SKIP_RETURN_CODE 77)
endif()

add_executable(compat_stock_saves stock_saves.c)
md25_options(compat_stock_saves)
target_link_libraries(compat_stock_saves PRIVATE md25_shared m)
add_test(NAME compat_stock_saves
  COMMAND compat_stock_saves ${PROJECT_BINARY_DIR}/game ${CMAKE_CURRENT_SOURCE_DIR}/stock)

add_executable(compat_lone_saves lone_saves.c)
md25_options(compat_lone_saves)
target_link_libraries(compat_lone_saves PRIVATE md25_shared)
add_test(NAME compat_lone_saves COMMAND compat_lone_saves ${CMAKE_CURRENT_SOURCE_DIR}/stock)

add_test(NAME compat_split
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/split.sh ${program})

add_executable(compat_lone_records lone_records.c)
md25_options(compat_lone_records)
target_link_libraries(compat_lone_records PRIVATE md25_shared)
add_test(NAME compat_lone_records
  COMMAND compat_lone_records ${CMAKE_CURRENT_SOURCE_DIR}/lone ${PROJECT_BINARY_DIR}/game)

add_test(NAME compat_lone_traces
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/lone.sh ${program})
