rekindle_module(device SOURCES device.cpp launch_blocks.cpp cpu/cpu_device.cpp USES core)
target_link_libraries(rekindle_device PUBLIC OpenMP::OpenMP_CXX)
if(REKINDLE_HAS_CUDA)
    # The static runtime loads the driver on first use, so the program also starts without one.
    target_sources(rekindle_device PRIVATE cuda/cuda_device.cpp)
    target_link_libraries(rekindle_device PUBLIC CUDA::cudart_static)
    target_compile_definitions(rekindle_device PUBLIC REKINDLE_HAS_CUDA)
endif()
