# Debian's own Python, which has python3-pil. The client's test runs under scripts/test-quake2.
foreach(subject IN ITEMS models skins drawing damage client)
  add_test(NAME convert_${subject}
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${subject}.py)
  set_tests_properties(convert_${subject} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
    "MD25_BUILD=${PROJECT_BINARY_DIR};MD25_ASSIMP=${MD25_ASSIMP_MODELS};ASAN_OPTIONS=exitcode=99")
endforeach()
set_tests_properties(convert_client PROPERTIES LABELS quake2)
