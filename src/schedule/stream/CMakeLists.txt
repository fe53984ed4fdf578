rekindle_module(stream)

# What the compiler needs to make vectors of the path code: see eight.h. No result changes.
target_compile_options(rekindle_stream PRIVATE -fno-trapping-math)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(rekindle_stream PRIVATE
        # Keep large structs in registers, and each loop over the lanes in one piece.
        --param=sra-max-scalarization-size-Ospeed=4096 --param=sra-max-propagations=1000
        -fno-tree-loop-distribution -fno-tree-loop-distribute-patterns -fno-tree-pre)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        target_compile_options(rekindle_stream PRIVATE -mtune=haswell) # it may gather from tables
    endif()
else()
    target_compile_options(rekindle_stream PRIVATE -Wno-pass-failed)
endif()
