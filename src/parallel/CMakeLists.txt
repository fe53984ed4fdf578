rekindle_module(parallel
    SOURCES active_blocks.cpp baseline.cpp baseline_openmp.cpp compact.cpp histogram.cpp
            methods.cpp moments.cpp reduce.cpp scan.cpp
            benchmark/bench.cpp benchmark/benchmark.cpp benchmark/time_arrays.cpp
            benchmark/time_reductions.cpp
    KERNELS kernels.cpp
    USES device)
if(REKINDLE_HAS_CUDA)
    target_sources(rekindle_parallel PRIVATE baseline_cub.cu)
endif()
