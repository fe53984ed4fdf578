rekindle_tests(resume)

# The others drive the real program. They read checkpoints as docs/checkpoints.md says to.
find_package(Python3 3.11 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
    return()
endif()
set(environment OMP_WAIT_POLICY=passive "REKINDLE=$<TARGET_FILE:rekindle>")
if(TARGET rekindle-mpi)
    list(APPEND environment "MPIEXEC=${MPIEXEC_EXECUTABLE}")
endif()
foreach(name checkpoints faults guide kills parts ranks views)
    add_test(NAME Resume.${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(Resume.${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
