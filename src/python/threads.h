// Long work beside Python's other threads, its signal handlers and its forks.
#pragma once

#include <unistd.h>

#include <chrono>

#include "python/binding.h"

namespace rekindle::python {

/// Lets other threads run Python while it lives.
class WithoutGil {
public:
    WithoutGil() { release(); }
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil() { acquire(); }

    /// These two surround a call back into Python.
    void acquire() noexcept;
    void release() noexcept { state_ = PyEval_SaveThread(); }

private:
    PyThreadState* state_ = nullptr;
};

template <class Work>
auto without_gil(const Work& work) {
    const WithoutGil released;
    return work();
}

/// Watches the library's work on Python's behalf. A few times a second it runs signal handlers and
/// shows the progress. If either raises an exception, the work is cancelled and that is kept.
class Watcher {
public:
    /// `show` is None, or takes the members of a `Progress`.
    explicit Watcher(nb::object show) : show_(std::move(show)) {}

    /// Calls `work(observer)` without the GIL.
    template <class Work>
    auto run(const Work& work) {
        WithoutGil released;
        return work(observer(released));
    }

    Texts warnings, notes;
    nb::object raised = nb::none();

private:
    using Clock = std::chrono::steady_clock;

    Observer observer(WithoutGil& released);
    void poll(WithoutGil& released);

    nb::object show_;
    std::optional<Progress> progress_;
    Clock::time_point next_poll_;
    bool cancelled_ = false;
};

/// Holds something that may live on a GPU. A forked process can neither use nor free that.
template <class T>
class OnDevice {
public:
    OnDevice(T value, bool on_gpu)
        : value_(std::make_unique<T>(std::move(value))), owner_(on_gpu ? ::getpid() : 0) {}
    OnDevice(OnDevice&&) noexcept = default;
    ~OnDevice() {
        if (is_inherited()) [[maybe_unused]]
            const T* abandoned = value_.release();
    }

    T& get() const {
        if (!is_inherited()) return *value_;
        throw DeviceError(
            "this is on the GPU of the process from which this one was forked, and CUDA cannot be "
            "used after a fork; start processes with \"spawn\"");
    }

private:
    bool is_inherited() const { return owner_ != 0 && owner_ != ::getpid(); }

    std::unique_ptr<T> value_;
    pid_t owner_;
};

}  // namespace rekindle::python
