find_package(GTest REQUIRED)
include(GoogleTest)

# rekindle_tests(NAME [HOT] [LIBRARIES ...]) builds this folder's files into NAME_tests. HOT tests run
# path code of their own, so even the sanitizers' build optimizes them.
function(rekindle_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "LIBRARIES")
    add_executable(${name}_tests)
    rekindle_sources(${name}_tests)
    if(NOT (arg_HOT AND REKINDLE_SANITIZE))
        rekindle_optimize_lightly(${name}_tests)
    endif()
    target_compile_definitions(${name}_tests PRIVATE REKINDLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_include_directories(${name}_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} rekindle_library rekindle_internals
                          GTest::gtest_main)
    set_target_properties(${name}_tests PROPERTIES
                          INSTALL_RPATH "$ORIGIN/../../lib"
                          RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    # Tests run side by side, so OpenMP's idle threads must sleep and not spin.
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    get_filename_component(folder ${suite} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
