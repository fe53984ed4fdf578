#include "options/values.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "rekindle/error.h"

namespace rekindle {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

template <class T>
std::optional<T> read_whole(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    T value{};
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc{} && stop == text.end() ? std::optional(value) : std::nullopt;
}

/// Seconds in "M:S" or "H:M:S", or else zero.
double read_clock_time(std::string_view text) {
    const std::vector<std::string> parts = split_list(text, ':');
    double seconds = 0;
    for (const std::string& part : parts) {
        const double value = read_whole<double>(part).value_or(-1);
        if (value < 0 || parts.size() > 3) return 0;
        seconds = seconds * 60 + value;
    }
    return seconds;
}

/// Seconds in numbers that each have a unit, or else zero.
double read_time_with_units(std::string_view text) {
    static const std::map<std::string_view, double> units{
        {"ms", 1e-3}, {"s", 1}, {"sec", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
    constexpr std::string_view digits = "0123456789.";
    double seconds = 0;
    while (!text.empty()) {
        const size_t unit_start = std::min(text.find_first_not_of(digits), text.size());
        const size_t unit_end = std::min(text.find_first_of(digits, unit_start), text.size());
        const auto value = read_whole<double>(text.substr(0, unit_start));
        const auto unit = units.find(trimmed(text.substr(unit_start, unit_end - unit_start)));
        if (!value || unit == units.end()) return 0;
        seconds += *value * unit->second;
        text.remove_prefix(unit_end);
    }
    return seconds;
}

double parse_duration(std::string_view text) {
    const double seconds = std::max(read_clock_time(text), read_time_with_units(trimmed(text)));
    if (!(seconds > 0 && std::isfinite(seconds))) {
        refuse_value(text, "a time above zero, such as 30s, 500ms, 5m, 1h30m or 1:30:00");
    }
    return seconds;
}

double parse_fraction(std::string_view text) {
    const bool percent = text.ends_with('%');
    const double value =
        read_whole<double>(text.substr(0, text.size() - (percent ? 1 : 0))).value_or(0) /
        (percent ? 100 : 1);
    if (!(value > 0 && value < 1))
        refuse_value(text, "a share above 0 and below 100%, such as 2% or 0.02");
    return value;
}

}  // namespace

void refuse_value(std::string_view text, std::string_view expected) {
    throw OptionError(fmt::format("'{}' is not {}", text, expected));
}

std::vector<std::string> split_list(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

int64_t parse_integer(std::string_view text, int64_t low, int64_t high) {
    const auto value = read_whole<int64_t>(text);
    if (!value || *value < low || *value > high) {
        refuse_value(text, fmt::format("a whole number from {} to {}", low, high));
    }
    return *value;
}

double parse_real(std::string_view text) {
    const auto value = read_whole<double>(text);
    if (!value || !std::isfinite(*value)) refuse_value(text, "a number, such as 1.5");
    return *value;
}

double parse_albedo_scale(std::string_view text) {
    constexpr double largest = 1000;
    const double scale = parse_real(text);
    if (scale <= 0 || scale > largest)
        refuse_value(text, fmt::format("above 0 and at most {}", largest));
    return scale;
}

ImageSize parse_size(std::string_view text) {
    const std::vector<std::string> sides =
        split_list(text, text.find('X') == std::string::npos ? 'x' : 'X');
    if (sides.size() != 2) refuse_value(text, "a size, such as 1280x720");
    return {int(parse_integer(sides[0], 1, max_image_side)),
            int(parse_integer(sides[1], 1, max_image_side))};
}

size_t parse_name(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) refuse_value(text, fmt::format("one of {}", fmt::join(names, ", ")));
    return found - names.begin();
}

namespace value {

ValueType<double> share() { return {"SHARE", parse_fraction, plain_text<double>}; }

ValueType<double> duration() { return {"TIME", parse_duration, plain_text<double>}; }

}  // namespace value
}  // namespace rekindle
