rekindle_tests(dataset)

# The others drive the real program, with the helpers of tests/resume.
find_package(Python3 3.11 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
    return()
endif()
set(environment OMP_WAIT_POLICY=passive "REKINDLE=$<TARGET_FILE:rekindle>"
                "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/resume")
if(TARGET rekindle-mpi)
    list(APPEND environment "MPIEXEC=${MPIEXEC_EXECUTABLE}")
endif()
foreach(name conventions folders killed_runs sharing)
    add_test(NAME Dataset.${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(Dataset.${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
