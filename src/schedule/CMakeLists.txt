rekindle_module(schedule
    SOURCES scheduler.cpp wavefront.cpp resident.cpp sample_queue.cpp counters.cpp survey.cpp
            replay.cpp
    KERNELS kernels/wavefront.cpp kernels/megakernel.cpp kernels/persistent.cpp kernels/survey.cpp
            kernels/pass.cpp kernels/replay.cpp
    USES transport film parallel)
