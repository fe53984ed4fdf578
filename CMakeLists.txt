cmake_minimum_required(VERSION 3.25)
project(Rekindle VERSION 0.1.0 LANGUAGES CXX)

option(REKINDLE_CUDA "Build the CUDA back end if the CUDA Toolkit is found" ON)
option(REKINDLE_VIEWER "Build the viewer if its libraries are found" ON)
option(REKINDLE_PYTHON "Build the Python package if Python has nanobind" ON)
option(REKINDLE_TESTS "Build the tests" ON)
option(REKINDLE_UNITY "Compile each module as one unit, which is quicker for a whole build" ON)
option(REKINDLE_WERROR "Treat compiler warnings as errors" OFF)
option(REKINDLE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(REKINDLE_BUNDLE_LIBRARIES "Install the less common shared libraries too" ON)

include(cmake/Packages.cmake)
if(SKBUILD) # under pip
    rekindle_require_packages()
endif()

include(cmake/Compilers.cmake)
if(REKINDLE_SANITIZE)
    include(cmake/Sanitizers.cmake)
endif()
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib" "$ORIGIN/../lib/rekindle")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
add_link_options(LINKER:--disable-new-dtags) # so that the path serves the libraries' own needs

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

include(cmake/Modules.cmake)
# The slowest to compile come first, so that no core idles at the end.
foreach(module schedule guide replay transport parallel import scene film api report device core options
               render output plot dataset flags cli viewer mpi)
    add_subdirectory(src/${module})
endforeach()
if(REKINDLE_PYTHON AND NOT REKINDLE_SANITIZE)
    add_subdirectory(src/python)
endif()

# `rekindle`, and those that it starts.
add_custom_target(programs DEPENDS rekindle $<TARGET_NAME_IF_EXISTS:rekindle-view>)

if(REKINDLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
    add_subdirectory(examples)
    set_target_properties(ball PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples")
endif()

include(cmake/Install.cmake)
