rekindle_module(film
    SOURCES film.cpp noise.cpp open_image_denoise.cpp srgb.cpp stencil_filter.cpp tone_mapper.cpp
            film_sums.cpp packed.cpp
    KERNELS film_kernels.cpp noise_kernels.cpp picture_kernels.cpp
    USES parallel)

option(REKINDLE_OIDN "Denoise with Open Image Denoise if it is found" ON)
if(REKINDLE_OIDN)
    find_package(OpenImageDenoise 2 CONFIG QUIET)
endif()
if(REKINDLE_OIDN AND OpenImageDenoise_FOUND)
    message(STATUS "Open Image Denoise ${OpenImageDenoise_VERSION}")
    target_link_libraries(rekindle_film PRIVATE OpenImageDenoise)
    set_source_files_properties(open_image_denoise.cpp PROPERTIES
                                COMPILE_DEFINITIONS REKINDLE_HAS_OIDN)
endif()
