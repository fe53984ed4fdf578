# test_noise.py needs NumPy, so it runs with `./dev exec python -m unittest discover tests/bench`.
find_package(Python3 3.11 COMPONENTS Interpreter)
if(Python3_FOUND)
    add_test(NAME Benchmark.Arithmetic COMMAND Python3::Interpreter -B -m unittest test_arithmetic
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endif()
