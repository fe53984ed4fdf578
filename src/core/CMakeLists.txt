rekindle_module(core)

set(build "${CMAKE_BUILD_TYPE}, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
if(REKINDLE_HAS_CUDA)
    list(JOIN REKINDLE_ARCHITECTURES " " architectures)
    string(APPEND build ", CUDA ${CMAKE_CUDA_COMPILER_VERSION} for ${architectures}")
else()
    string(APPEND build ", no CUDA")
endif()
target_compile_definitions(rekindle_core PRIVATE "REKINDLE_VERSION=\"${PROJECT_VERSION}\""
                           "REKINDLE_BUILD=\"${build}\"")
