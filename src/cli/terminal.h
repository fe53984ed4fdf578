// What the user sees on stderr while a command runs, and their Ctrl-C.
#pragma once

#include <string>

#include "core/stopwatch.h"
#include "render/goal.h"

namespace rekindle {

void warn(const std::string& message);
void note(const std::string& message);
/// Drops warnings, notes and bars from now on: in a team, only rank 0 speaks.
void keep_quiet();

/// Writes to stdout, and throws an `Error` if that fails.
void print(const std::string& text);

/// "812 M": three significant digits and a metric prefix.
std::string with_prefix(double value);

/// "2.31%": three significant digits.
std::string percent(double share);

/// A bar with the noise and the time left. It appears only if stderr is a terminal, and erases
/// itself at the end.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// The bar stops at 99%, since it is gone once the work is.
    void update(const Progress& progress);
    /// For work that goes at an even pace. `done` runs from 0 to 1.
    void update(double done);

private:
    std::string label_;
    bool visible_;
    Stopwatch clock_;
    double next_draw_ = 0;
};

/// From now on, a first SIGINT, SIGTERM, SIGHUP or SIGUSR1 only sets `interrupted()`. Another, half
/// a second or more later, ends the program.
void catch_interrupts();
bool interrupted();

}  // namespace rekindle
