# Each folder of src/ is a module. Those beneath the front ends make up one shared library, so the
# GPU's code is linked once.

add_library(rekindle_library SHARED)
add_library(Rekindle::Rekindle ALIAS rekindle_library)
set_target_properties(rekindle_library PROPERTIES
    OUTPUT_NAME rekindle EXPORT_NAME Rekindle LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
target_compile_features(rekindle_library INTERFACE cxx_std_20)
target_include_directories(rekindle_library INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
# A program's own copy of an inline function may round differently, and must not replace ours.
target_link_options(rekindle_library PRIVATE LINKER:-Bsymbolic-functions)

# What it takes to include the headers of src/.
add_library(rekindle_internals INTERFACE)
target_include_directories(rekindle_internals INTERFACE
    "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(rekindle_internals INTERFACE fmt::fmt OpenMP::OpenMP_CXX)
if(REKINDLE_HAS_CUDA)
    target_compile_definitions(rekindle_internals INTERFACE REKINDLE_HAS_CUDA)
endif()

# Adds the .cpp and .cu files of this folder, and of the given folders within it.
#
# - Most of the time of a small file goes to the standard headers, so the files are compiled as one
#   unit. Private names must therefore differ within a module.
# - Files in kernels/, or whose names end in kernels.cpp, are compiled once for every back end.
function(rekindle_sources target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${REKINDLE_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(folder . ${ARGN})
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.cu)
        foreach(source ${sources})
            cmake_path(NORMAL_PATH source)
            if(source MATCHES "\\.cu$")
                if(REKINDLE_HAS_CUDA)
                    target_sources(${target} PRIVATE "${source}")
                endif()
                continue()
            endif()
            target_sources(${target} PRIVATE "${source}")
            if(NOT source MATCHES "kernels(/[^/]*)?\\.cpp$")
                set_source_files_properties("${source}" PROPERTIES UNITY_GROUP host)
            elseif(REKINDLE_HAS_CUDA)
                cmake_path(GET source STEM stem)
                set(wrapper "${CMAKE_CURRENT_BINARY_DIR}/${target}_${stem}.cu")
                file(RELATIVE_PATH relative "${CMAKE_CURRENT_BINARY_DIR}" "${source}")
                file(CONFIGURE OUTPUT "${wrapper}" CONTENT "#include \"${relative}\"\n")
                target_sources(${target} PRIVATE "${wrapper}")
            endif()
        endforeach()
    endforeach()
endfunction()

# For code that is never hot, which then takes half as long to compile.
function(rekindle_optimize_lightly target)
    target_compile_options(${target} PRIVATE
        "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:Release,RelWithDebInfo>>:-O1>")
    if(REKINDLE_SANITIZE)
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

# rekindle_module(NAME [COLD] [FOLDERS inner...] [LIBRARIES ...]) adds this folder to the library.
function(rekindle_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "COLD" "" "FOLDERS;LIBRARIES")
    add_library(rekindle_${name} OBJECT)
    rekindle_sources(rekindle_${name} ${arg_FOLDERS})
    set_target_properties(rekindle_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_link_libraries(rekindle_${name} PRIVATE rekindle_internals ${arg_LIBRARIES})
    target_link_libraries(rekindle_library PRIVATE $<BUILD_INTERFACE:rekindle_${name}>)
    if(arg_COLD)
        rekindle_optimize_lightly(rekindle_${name})
    endif()
endfunction()

# rekindle_client(NAME [LIBRARIES ...]) makes a static library of a front end's folder.
function(rekindle_client name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES")
    add_library(rekindle_${name} STATIC)
    rekindle_sources(rekindle_${name})
    rekindle_optimize_lightly(rekindle_${name})
    target_link_libraries(rekindle_${name} PUBLIC rekindle_library rekindle_internals ${arg_LIBRARIES})
endfunction()

# Sets `result` to the executables that the folders of src/ have defined.
function(rekindle_programs result)
    set(programs "")
    get_directory_property(folders DIRECTORY "${PROJECT_SOURCE_DIR}" SUBDIRECTORIES)
    list(REMOVE_ITEM folders "${PROJECT_SOURCE_DIR}/tests" "${PROJECT_SOURCE_DIR}/bench"
         "${PROJECT_SOURCE_DIR}/examples")
    while(folders)
        list(POP_FRONT folders folder)
        get_directory_property(inner DIRECTORY "${folder}" SUBDIRECTORIES)
        list(APPEND folders ${inner})
        get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
        foreach(target ${targets})
            get_target_property(type ${target} TYPE)
            if(type STREQUAL "EXECUTABLE")
                list(APPEND programs ${target})
            endif()
        endforeach()
    endwhile()
    set(${result} ${programs} PARENT_SCOPE)
endfunction()
