file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(engine_test_support STATIC ${support_sources} ../plugin/support/maps.c)
md25_options(engine_test_support)
target_include_directories(engine_test_support PUBLIC .)
target_link_libraries(engine_test_support PUBLIC md25_engine md25_static PkgConfig::CMOCKA)
target_compile_definitions(engine_test_support PUBLIC
  TEST_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  TEST_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
  TEST_ASSIMP_FOLDER="${MD25_ASSIMP_MODELS}")

# A sanitizer's usual exit status, 1, would pass for the program's own "bad input".
set(sanitizer_settings ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99)

# cmocka exits 0 after a skip(). It lists failures after skips, so these words come last only if
# nothing failed.
set(ends_with_skips "SKIPPED TEST\\(S\\)\n$")

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  cmake_path(GET source STEM name)
  string(REPLACE test_ engine_ name ${name})
  add_executable(${name} ${source})
  md25_options(${name})
  target_link_libraries(${name} PRIVATE engine_test_support)
  add_dependencies(${name} md25_program)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${sanitizer_settings}"
    SKIP_RETURN_CODE 77
    SKIP_REGULAR_EXPRESSION "${ends_with_skips}"
    TIMEOUT 600)
endforeach()

target_link_libraries(engine_view_files PRIVATE X11) # to drop files as a file manager does
target_link_libraries(engine_running_mod PRIVATE md25_wrapper)
foreach(name IN ITEMS pack_skeletal scaled_bones)
  target_sources(engine_${name} PRIVATE
    ../plugin/support/draft.c ../plugin/support/skeletal_files.c)
endforeach()
target_sources(engine_survey_skeletons PRIVATE ../plugin/support/rigs.c)

foreach(counted IN ITEMS system_path_kind system_list_folder archive_kind search_path_files)
  target_link_options(engine_check_work PRIVATE LINKER:--wrap=${counted})
endforeach()

# A host that a test opens for itself looks for these beside the test's own program.
foreach(name IN ITEMS ${CMAKE_SHARED_LIBRARY_PREFIX}md25${CMAKE_SHARED_LIBRARY_SUFFIX} game
    source-folder.txt)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/${name} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
endforeach()
