# `./dev test` installs what these need. tests/install runs them again with the wheels.
if(NOT TARGET rekindle_python)
    return()
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
    cmake_path(GET file STEM name)
    string(REPLACE test_ Python. name ${name})
    add_test(NAME ${name} COMMAND Python::Interpreter -B -m pytest -rs "${file}")
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "OMP_WAIT_POLICY=passive;PYTHONPATH=${PROJECT_BINARY_DIR}/python"
        SKIP_REGULAR_EXPRESSION "= [0-9]+ skipped in ")
endforeach()
