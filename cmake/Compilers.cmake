# Languages, floating-point rules and warnings.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Only a new build looks for it: one that took it up later would compile everything again.
if(NOT DEFINED REKINDLE_CCACHE)
    find_program(REKINDLE_CCACHE ccache)
endif()
if(REKINDLE_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    # With paths from the top of the source, checkouts in different folders share their objects.
    set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${REKINDLE_CCACHE}")
    set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

# Images are equal to the bit on every back end only if no compiler fuses a multiply and an add on
# its own. The source calls fma() where it wants one, so the CPU needs that instruction.
set(cxx_options -ffp-contract=off -fno-math-errno -fno-semantic-interposition -Wall -Wextra -Wshadow)
set(cuda_options --fmad=false --expt-relaxed-constexpr -Xcompiler=-ffp-contract=off
                 $<$<NOT:$<CONFIG:Release>>:-lineinfo>) # for Nsight's view of the source
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND cxx_options -march=x86-64-v3) # FMA and AVX2
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    list(APPEND cxx_options -Wno-restrict) # it misfires on std::string
endif()
if(REKINDLE_WERROR)
    list(APPEND cxx_options -Werror)
    list(APPEND cuda_options --Werror=all-warnings)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxx_options}>"
                    "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_options}>")

set(REKINDLE_HAS_CUDA OFF)
if(REKINDLE_CUDA)
    find_package(CUDAToolkit 12 QUIET)
    if(CUDAToolkit_FOUND AND CUDAToolkit_NVCC_EXECUTABLE)
        set(REKINDLE_HAS_CUDA ON)
    endif()
endif()

if(REKINDLE_HAS_CUDA)
    if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
        set(CMAKE_CUDA_COMPILER "${CUDAToolkit_NVCC_EXECUTABLE}")
    endif()
    # Machine code from Turing to Hopper, and PTX that the driver compiles for later cards.
    set(usual_architectures 75-real 80-real 90)
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
        set(CMAKE_CUDA_ARCHITECTURES ${usual_architectures} CACHE STRING "CUDA architectures")
    endif()
    enable_language(CUDA)
    set(REKINDLE_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES})
    # Making PTX takes most of the time, and Hopper's machine code is the same from Turing's PTX as
    # from its own. So one PTX serves all, unless a target names its own architectures.
    if(CMAKE_CUDA_ARCHITECTURES STREQUAL usual_architectures)
        set(CMAKE_CUDA_ARCHITECTURES 75)
        set(has_one_ptx "$<STREQUAL:$<TARGET_PROPERTY:CUDA_ARCHITECTURES>,75>")
        add_compile_options("$<$<AND:$<COMPILE_LANGUAGE:CUDA>,${has_one_ptx}>:\
--generate-code=arch=compute_75,code=[sm_80,sm_90]>")
    endif()
    # CMake 3.25 does not know this flag, and would drop the standard without a word.
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA_STANDARD 20)
    set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
    message(STATUS "Back ends: CPU, and CUDA for ${REKINDLE_ARCHITECTURES}")
else()
    message(STATUS "Back ends: CPU only")
endif()
