find_package(Python3 3.11 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
    return()
endif()
foreach(name images interface)
    add_test(NAME Released.${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(Released.${name} PROPERTIES ENVIRONMENT
        "OMP_WAIT_POLICY=passive;REKINDLE=$<TARGET_FILE:rekindle>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/resume")
endforeach()
