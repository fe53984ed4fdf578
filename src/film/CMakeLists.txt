rekindle_module(film
    SOURCES film.cpp noise.cpp
    KERNELS film_kernels.cpp noise_kernels.cpp
    USES parallel)
