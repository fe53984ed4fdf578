rekindle_module(parallel FOLDERS benchmark)

# CUB tunes itself to the PTX that it is compiled for, and a baseline must have its full speed.
set_target_properties(rekindle_parallel PROPERTIES CUDA_ARCHITECTURES "${REKINDLE_ARCHITECTURES}")
