find_package(Python3 3.11 COMPONENTS Interpreter)
if(Python3_FOUND)
    add_test(NAME Layers.Includes COMMAND Python3::Interpreter -B -m unittest test_layers
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endif()
