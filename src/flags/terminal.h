// What the user sees on stderr while a command runs, and their Ctrl-C.
#pragma once

#include <string>

#include "core/stopwatch.h"
#include "rekindle/observer.h"

namespace rekindle {

// These three spell the library's keywords as flags.
void show_error(const std::string& message);
void warn(const std::string& message);
void note(const std::string& message);
/// Drops warnings, notes and bars from now on: in a team, only rank 0 speaks.
void keep_quiet();

/// Writes to stdout, and throws an `Error` if that fails.
void print(const std::string& text);

/// An observer that prints warnings and notes, and is cancelled by Ctrl-C.
Observer terminal_observer();

/// A bar with the noise and the time left. It appears only if stderr is a terminal, and erases
/// itself at the end.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// `terminal_observer`, with this bar for its progress.
    Observer observer();
    /// The bar stops at 99%, since it is gone once the work is.
    void update(const Progress& progress);

private:
    bool visible_;
    Stopwatch clock_;
    double next_draw_ = 0;
};

/// From now on, a first SIGINT, SIGTERM, SIGHUP or SIGUSR1 only sets `interrupted()`. Another, half
/// a second or more later, ends the program.
void catch_interrupts();
bool interrupted();

}  // namespace rekindle
