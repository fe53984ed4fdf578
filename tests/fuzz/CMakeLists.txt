# Every build compiles the target, so that it stays sound. Only `./dev fuzz` links it to libFuzzer.
add_library(import_fuzz_target OBJECT import_fuzzer.cpp)
target_link_libraries(import_fuzz_target PUBLIC rekindle_library rekindle_internals ZLIB::ZLIB)

if(REKINDLE_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_compile_options(rekindle_import PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(import_fuzzer)
    target_link_libraries(import_fuzzer PRIVATE import_fuzz_target)
    target_link_options(import_fuzzer PRIVATE -fsanitize=fuzzer)
    set_target_properties(import_fuzzer PROPERTIES INSTALL_RPATH "$ORIGIN/../../lib"
                          RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
endif()
