#include "python/threads.h"

namespace rekindle::python {

void WithoutGil::acquire() noexcept {
    try {
        PyEval_RestoreThread(state_);
    } catch (...) {
        // Python is exiting, and ends a daemon thread by unwinding it, which would abort here.
        for (;;) ::pause();
    }
}

Observer Watcher::observer(WithoutGil& released) {
    return {.progress =
                [this, &released](const Progress& progress) {
                    progress_ = progress;
                    poll(released);
                },
            .cancelled =
                [this, &released] {
                    poll(released);
                    return cancelled_;
                },
            .warning = [this](const std::string& text) { warnings.push_back(text); },
            .note = [this](const std::string& text) { notes.push_back(text); }};
}

void Watcher::poll(WithoutGil& released) {
    // Taking the GIL from a busy thread costs 5 ms, so short work does not, unless it is shown.
    constexpr std::chrono::milliseconds interval(100);
    if (next_poll_ == Clock::time_point{} && show_.is_none()) next_poll_ = Clock::now() + interval;
    if (cancelled_ || Clock::now() < next_poll_) return;
    released.acquire();
    try {
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        if (progress_ && !show_.is_none()) {
            show_(progress_->done, progress_->seconds_left, progress_->noise, progress_->stage);
        }
    } catch (const nb::python_error& error) {
        raised = nb::borrow(error.value());
        cancelled_ = true;
    }
    released.release();
    next_poll_ = Clock::now() + interval;
}

}  // namespace rekindle::python
