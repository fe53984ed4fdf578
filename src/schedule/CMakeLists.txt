rekindle_module(schedule
    SOURCES scheduler.cpp wavefront.cpp resident.cpp sample_queue.cpp counters.cpp survey.cpp
    KERNELS kernels/wavefront.cpp kernels/megakernel.cpp kernels/persistent.cpp kernels/survey.cpp
            kernels/pass.cpp
    USES transport film parallel)
