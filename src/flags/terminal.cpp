#include "flags/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <cstring>

#include "flags/spelling.h"
#include "plot/escape.h"
#include "plot/numbers.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

using Instant = std::chrono::steady_clock::time_point;
std::atomic<Instant> first_interrupt = Instant{};

/// `timeout` signals its child and then the whole group, so a quick repeat is the same request.
void on_interrupt(int number) {
    const Instant now = std::chrono::steady_clock::now();
    Instant first{};
    if (first_interrupt.compare_exchange_strong(first, now)) return;
    if (now - first < std::chrono::milliseconds(500)) return;
    std::signal(number, SIG_DFL);
    std::raise(number);
}

bool quiet = false;
bool bar_is_drawn = false;

constexpr const char* erase_line = "\r\x1b[K";

/// A closed terminal or pipe must not keep a render from being saved, so failure is ignored.
void show(const std::string& text) { std::fputs(text.c_str(), stderr); }

std::string duration_text(double seconds) {
    const auto whole = int64_t(std::ceil(seconds));
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
    return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

void show_error(const std::string& message) {
    show("error: " + printable(with_flags(message)) + "\n");
}

void warn(const std::string& message) { note("warning: " + message); }

void note(const std::string& message) {
    if (quiet) return;
    show(fmt::format("{}{}\n", bar_is_drawn ? erase_line : "", printable(with_flags(message))));
}

void keep_quiet() { quiet = true; }

void print(const std::string& text) {
    if (std::fputs(text.c_str(), stdout) == EOF || std::fflush(stdout) == EOF) {
        throw Error(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
    }
}

Observer terminal_observer() { return {{}, interrupted, warn, note}; }

ProgressBar::ProgressBar() : visible_(!quiet && isatty(STDERR_FILENO) == 1) {
    bar_is_drawn = visible_;
}

ProgressBar::~ProgressBar() {
    if (visible_) show(erase_line);
    bar_is_drawn = false;
}

void ProgressBar::update(const Progress& progress) {
    if (!visible_ || clock_.seconds() < next_draw_) return;
    next_draw_ = clock_.seconds() + 0.1;

    constexpr int width = 16;
    const double shown = std::clamp(progress.done.value_or(0), 0.0, 0.99);
    std::string figures;
    if (progress.noise) {
        figures +=
            ", noise " + plot::bounded_percent(*progress.noise, progress.noise_is_lower_bound);
    }
    if (progress.seconds_left) figures += ", " + duration_text(*progress.seconds_left) + " left";
    show(fmt::format("{}{} [{:<{}}] {:2}%{}", erase_line, printable(progress.stage),
                     std::string(size_t(shown * width), '#'), width, int(shown * 100), figures));
}

Observer ProgressBar::observer() {
    Observer observer = terminal_observer();
    observer.progress = [this](const Progress& progress) { update(progress); };
    return observer;
}

void catch_interrupts() {
    struct sigaction action{};
    action.sa_handler = on_interrupt;
    action.sa_flags = SA_RESTART;
    for (const int number : {SIGINT, SIGTERM, SIGUSR1}) sigaction(number, &action, nullptr);
    const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
    if (!under_nohup) sigaction(SIGHUP, &action, nullptr);
}

bool interrupted() { return first_interrupt.load() != Instant{}; }

}  // namespace rekindle
