find_package(Python3 3.11 COMPONENTS Interpreter)
if(Python3_FOUND)
    add_test(NAME Layers.Includes COMMAND Python3::Interpreter -B -m unittest test_layers
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    # Other compilers make other choices.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\." AND
       CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND CMAKE_BUILD_TYPE STREQUAL "Release" AND
       NOT REKINDLE_SANITIZE)
        add_test(NAME Layers.Vectors
                 COMMAND "${CMAKE_COMMAND}" -E env "OBJECTS=$<TARGET_OBJECTS:rekindle_stream>"
                         "${Python3_EXECUTABLE}" -B -m unittest test_vectors
                 WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    endif()
endif()
