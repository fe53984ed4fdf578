if(REKINDLE_HAS_CUDA)
    # The static runtime loads the driver on first use, so the program also starts without one.
    rekindle_module(device COLD FOLDERS cpu cuda LIBRARIES CUDA::cudart_static)
else()
    rekindle_module(device COLD FOLDERS cpu)
endif()
