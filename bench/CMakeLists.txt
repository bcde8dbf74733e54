pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(md25-bench ${sources})
md25_options(md25-bench)
set_target_properties(md25-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(md25-bench PRIVATE
  ASSIMP_MODELS="${MD25_ASSIMP_MODELS}" DEMO_FOLDER="${PROJECT_BINARY_DIR}/game/players/demo"
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(md25-bench PRIVATE md25_files_static md25_static PkgConfig::LUA m)
# A host cannot choose a kernel, so the benchmark answers the plugin's question about the processor.
target_link_options(md25-bench PRIVATE LINKER:--wrap=mdi_best_kernel)
add_dependencies(md25-bench md25_demo)

if(MD25_TESTS)
  add_test(NAME bench_runs COMMAND md25-bench --quick)
endif()
