set(MD25_LINUX_PROGRAM ${PROJECT_SOURCE_DIR}/build/md25 CACHE FILEPATH
  "The program for Linux, with which the tests compare md25.exe")

add_executable(windows_hold hold.c)
md25_options(windows_hold)

add_executable(windows_clock clock_windows.c)
md25_options(windows_clock)
target_link_libraries(windows_clock PRIVATE md25_files_static)
add_test(NAME windows_clock COMMAND windows_clock)

# Debian's own Python, which has python3-pil.
foreach(subject IN ITEMS paths writing results live)
  add_test(NAME windows_${subject} COMMAND /usr/bin/python3 -B
    ${CMAKE_CURRENT_SOURCE_DIR}/test_${subject}.py $<TARGET_FILE:md25_program> ${MD25_LINUX_PROGRAM})
  set_tests_properties(windows_${subject} PROPERTIES TIMEOUT 900
    ENVIRONMENT MD25_HOLD=$<TARGET_FILE:windows_hold>)
endforeach()
