#pragma once

#include <omp.h>

#include <optional>

namespace rekindle {

/// While it lives, the calling thread's parallel loops take this many threads.
class ThreadLimit {
public:
    explicit ThreadLimit(std::optional<int> threads) {
        if (threads) omp_set_num_threads(*threads);
    }
    ThreadLimit(const ThreadLimit&) = delete;
    ThreadLimit& operator=(const ThreadLimit&) = delete;
    ~ThreadLimit() { omp_set_num_threads(before_); }

private:
    int before_ = omp_get_max_threads();
};

}  // namespace rekindle
