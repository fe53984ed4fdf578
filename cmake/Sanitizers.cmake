# AddressSanitizer and UndefinedBehaviorSanitizer, for `./dev sanitize` and `./dev fuzz`.

if(REKINDLE_HAS_CUDA)
    message(FATAL_ERROR "REKINDLE_SANITIZE needs -DREKINDLE_CUDA=OFF")
endif()
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_compile_options(-Wno-pass-failed) # checked loops cannot be vectorized
endif()
add_compile_definitions(REKINDLE_SANITIZE _GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers})

# OpenGL drivers and MPI libraries leak, in plug-ins that are unloaded before anyone can be blamed.
# So the programs beside `rekindle` itself keep every check but that for leaks.
function(rekindle_allow_leaks)
    set(source "${PROJECT_BINARY_DIR}/allow_leaks.cpp")
    file(CONFIGURE OUTPUT "${source}"
         CONTENT "extern \"C\" int __lsan_is_turned_off() { return 1; }\n")
    rekindle_programs(programs)
    foreach(program ${programs})
        if(NOT program STREQUAL "rekindle")
            target_sources(${program} PRIVATE "${source}")
        endif()
    endforeach()
endfunction()
cmake_language(DEFER CALL rekindle_allow_leaks)
