cmake_minimum_required(VERSION 3.25)
project(Rekindle VERSION 0.1.0 LANGUAGES CXX)

option(REKINDLE_CUDA "Build the CUDA back end if the CUDA Toolkit is found" ON)
option(REKINDLE_TESTS "Build the tests" ON)
option(REKINDLE_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Compilers.cmake)
include(cmake/Modules.cmake)

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)

foreach(module core device parallel transport scene import film schedule render output cli)
    add_subdirectory(src/${module})
endforeach()

if(REKINDLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
