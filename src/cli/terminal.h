// What the user sees on stderr while a command runs, and their Ctrl-C.
#pragma once

#include <chrono>
#include <string>

namespace rekindle {

void warn(const std::string& message);
void note(const std::string& message);

/// Writes to stdout, and throws an `Error` if that fails.
void print(const std::string& text);

/// "812 M": three significant digits and a metric prefix.
std::string with_prefix(double value);

/// A bar with the time left. It appears only if stderr is a terminal, and erases itself at the end.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// `done` runs from 0 to 1. The bar stops at 99%, since it is gone once the work is.
    void update(double done);

private:
    using Clock = std::chrono::steady_clock;

    std::string label_;
    bool visible_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_draw_ = start_;
};

/// From now on, a first SIGINT or SIGTERM only sets `interrupted()`. Another, half a second
/// or more later, ends the program.
void catch_interrupts();
bool interrupted();

}  // namespace rekindle
