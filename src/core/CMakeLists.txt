rekindle_module(core SOURCES transform.cpp version.cpp)
target_link_libraries(rekindle_core PUBLIC fmt::fmt)

set(build "${CMAKE_BUILD_TYPE}, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
if(REKINDLE_HAS_CUDA)
    list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
    string(APPEND build ", CUDA ${CMAKE_CUDA_COMPILER_VERSION} for ${architectures}")
else()
    string(APPEND build ", no CUDA")
endif()
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS
                            "REKINDLE_VERSION=\"${PROJECT_VERSION}\";REKINDLE_BUILD=\"${build}\"")
