file(GLOB target_sources CONFIGURE_DEPENDS targets/*.c)
list(TRANSFORM target_sources REPLACE "^.*/(.*)\\.c$" "\\1" OUTPUT_VARIABLE names)
list(JOIN names ")\nTARGET(" listed)
file(CONFIGURE OUTPUT targets.inc CONTENT "TARGET(@listed@)\n" @ONLY)

add_library(fuzz_targets STATIC target.c exercise.c ${target_sources})
md25_options(fuzz_targets)
target_include_directories(fuzz_targets PUBLIC . ../plugin PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(fuzz_targets PUBLIC plugin_test_support engine_test_support)

add_executable(fuzz_inputs test_inputs.c)
md25_options(fuzz_inputs)
target_link_libraries(fuzz_inputs PRIVATE fuzz_targets)
target_compile_definitions(fuzz_inputs PRIVATE $<$<BOOL:${MD25_SANITIZE}>:MD25_SANITIZE>)
add_test(NAME fuzz_inputs COMMAND fuzz_inputs)
set_tests_properties(fuzz_inputs PROPERTIES
  ENVIRONMENT ASAN_OPTIONS=max_allocation_size_mb=64 TIMEOUT 600)

if(NOT (MD25_SANITIZE AND CMAKE_C_COMPILER_ID MATCHES Clang))
  return()
endif()

# These let libFuzzer see which paths an input takes. They slow the code down, so of the program
# only what the targets call has them.
target_compile_options(md25_objects PRIVATE -fsanitize=fuzzer-no-link)
set(fuzzed base/*.c files/*.c gltf/*.c gltf/reader/*.c net/*.c play/scenario.c trace/*.c)
list(TRANSFORM fuzzed PREPEND ${PROJECT_SOURCE_DIR}/engine/)
file(GLOB fuzzed ${fuzzed})
set_property(SOURCE ${fuzzed} TARGET_DIRECTORY md25_engine APPEND
  PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

add_executable(fuzzer fuzzer.c)
md25_options(fuzzer)
target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)

foreach(name IN LISTS names)
  add_test(NAME fuzz_${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/run.sh
    $<TARGET_FILE:fuzzer> ${name} --afresh -seed=1 -runs=1500)
endforeach()
