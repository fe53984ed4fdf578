# The benchmarks that call the library itself. The scripts beside them run the commands.
add_executable(bench_editing editing.cpp)
target_link_libraries(bench_editing PRIVATE rekindle_library rekindle_internals)
rekindle_optimize_lightly(bench_editing)
set_target_properties(bench_editing PROPERTIES
                      INSTALL_RPATH "$ORIGIN/../lib"
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
