rekindle_module(film KERNELS film_kernels.cpp SOURCES film.cpp USES parallel)
