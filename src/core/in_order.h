#pragma once

#include <atomic>
#include <exception>
#include <optional>

namespace rekindle {

/// Calls `take(make(i))` for each i below `count`. `make` runs on all threads, and `take` on one at
/// a time and in order, so each thread holds one result. The first exception in that order ends the
/// work, and is thrown here.
template <class Make, class Take>
void make_and_take_in_order(size_t count, Make make, Take take) {
    std::exception_ptr failure;
    std::atomic<bool> failed = false;
#pragma omp parallel for ordered schedule(dynamic) if (count > 1)
    for (size_t i = 0; i < count; ++i) {
        std::optional<decltype(make(i))> made;
        std::exception_ptr unmade;
        try {
            if (!failed) made.emplace(make(i));
        } catch (...) {
            unmade = std::current_exception();
        }
#pragma omp ordered
        try {
            if (unmade && !failed) std::rethrow_exception(unmade);
            if (made && !failed) take(*made);
        } catch (...) {
            failure = std::current_exception();
            failed = true;
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace rekindle
