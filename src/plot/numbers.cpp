#include "plot/numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rekindle::plot {
namespace {

std::string with_digits(double value, int count) {
    if (value == 0 || !std::isfinite(value)) return fmt::format("{}", value);
    const int decimals = count - 1 - int(std::floor(std::log10(std::abs(value))));
    return fmt::format("{:.{}f}", value, std::max(decimals, 0));
}

}  // namespace

std::string digits(double value) { return with_digits(value, 3); }
std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }
std::string small_percent(double share) { return with_digits(100 * share, 2) + "%"; }

std::string with_prefix(double value) {
    for (const char* prefix : {"", "k", "M", "G"}) {
        if (value < 999.5) return fmt::format("{:.3g} {}", value, prefix);
        value /= 1000;
    }
    return fmt::format("{:.3g} T", value);
}

std::string precise_percent(double share) { return fmt::format("{:.3g}%", 100 * share); }

std::string bounded_percent(double share, bool is_lower_bound) {
    return (is_lower_bound ? "at least " : "") + precise_percent(share);
}

}  // namespace rekindle::plot
