# The Python package. As a part of the whole build, it goes to build/python, and `pip install`
# installs its component. tools/wheel builds it as a project of its own, which compiles only the
# binding, against the library and the command in the build folder REKINDLE_BUILD.
cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")

if(NOT TARGET rekindle_library)
    project(RekindlePython LANGUAGES CXX)
    set(CMAKE_CXX_STANDARD 20)
    set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
    include("${root}/cmake/Packages.cmake")
    file(READ_SYMLINK "${REKINDLE_BUILD}/lib/librekindle.so" soname)
    file(REAL_PATH "${REKINDLE_BUILD}/lib/${soname}" library)
    add_library(rekindle_library SHARED IMPORTED)
    set_target_properties(rekindle_library PROPERTIES IMPORTED_LOCATION "${library}"
        IMPORTED_SONAME ${soname} INTERFACE_INCLUDE_DIRECTORIES "${root}/include")
    add_executable(rekindle IMPORTED)
    set_target_properties(rekindle PROPERTIES IMPORTED_LOCATION "${REKINDLE_BUILD}/bin/rekindle")
endif()

find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(Python_FOUND)
    execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
                    OUTPUT_VARIABLE nanobind_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT nanobind_folder AND SKBUILD)
    message(FATAL_ERROR "The package needs Python 3.11 or later, its headers, and nanobind")
elseif(NOT nanobind_folder)
    message(STATUS "Python package: not built, for want of Python's headers or nanobind")
    return()
endif()
set(nanobind_DIR "${nanobind_folder}")
find_package(nanobind CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(rekindle_python STABLE_ABI NB_DOMAIN rekindle NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(rekindle_python PRIVATE "${root}/src")
target_link_libraries(rekindle_python PRIVATE rekindle_library OpenMP::OpenMP_CXX)
add_dependencies(rekindle_python rekindle)
set(package "${PROJECT_BINARY_DIR}/python/rekindle")
set_target_properties(rekindle_python PROPERTIES OUTPUT_NAME _native UNITY_BUILD ON
    LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH_USE_LINK_PATH OFF
    INSTALL_RPATH "$ORIGIN/$<IF:$<BOOL:${SKBUILD}>,lib,../../lib>")

# nanobind's own sources are neither linted nor held to our warnings.
get_directory_property(foreign BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM foreign rekindle_python)
set_target_properties(${foreign} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(${foreign} PRIVATE -w $<$<CONFIG:Release>:-Os>)

file(MAKE_DIRECTORY "${package}")
file(GLOB modules CONFIGURE_DEPENDS rekindle/*.py rekindle/*.pyi rekindle/py.typed)
foreach(module ${modules})
    cmake_path(GET module FILENAME name)
    file(CREATE_LINK "${module}" "${package}/${name}" SYMBOLIC)
endforeach()

# The package's folder is an installation of its own, with bin/, lib/ and share/.
set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS rekindle_python LIBRARY DESTINATION rekindle ${in_wheel})
install(PROGRAMS $<TARGET_FILE:rekindle> DESTINATION rekindle/bin ${in_wheel})
install(PROGRAMS $<TARGET_FILE:rekindle_library> DESTINATION rekindle/lib
        RENAME $<TARGET_SONAME_FILE_NAME:rekindle_library> ${in_wheel})
install(DIRECTORY "${root}/scenes/" DESTINATION rekindle/share/rekindle/scenes ${in_wheel})
rekindle_install_notices(PACKAGES ${rekindle_packages} libgomp1
                         OPTIONS DESTINATION rekindle/share/licenses ${in_wheel})
file(GLOB_RECURSE notice "${nanobind_folder}/../../nanobind-*.dist-info/LICENSE*")
install(FILES ${notice} DESTINATION rekindle/share/licenses/nanobind ${in_wheel})
