find_package(GTest REQUIRED)
include(GoogleTest)

# rekindle_tests(NAME USES modules... [LIBRARIES ...]) builds this folder's files into NAME_tests.
# Files named *_kernels.cpp instantiate kernels. Tests are compiled at -O1, which builds faster.
function(rekindle_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
    list(TRANSFORM arg_USES PREPEND rekindle_)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    file(GLOB kernels CONFIGURE_DEPENDS *_kernels.cpp)
    list(FILTER sources EXCLUDE REGEX "_kernels\\.cpp$")
    add_executable(${name}_tests ${sources})
    rekindle_kernels(${name}_tests ${kernels})
    target_compile_options(${name}_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>)
    target_include_directories(${name}_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${name}_tests PRIVATE ${arg_USES} ${arg_LIBRARIES} GTest::gtest_main)
    set_target_properties(${name}_tests PROPERTIES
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
