rekindle_module(schedule FOLDERS kernels)
add_subdirectory(stream)
