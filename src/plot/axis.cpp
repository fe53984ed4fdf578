#include "plot/axis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rekindle::plot {
namespace {

/// How far, in steps, rounding may have moved a value that is meant to be on a tick.
constexpr double slack = 1e-6;

/// The least of 1, 2 and 5 times a power of ten that crosses the range in `steps`.
double linear_step(const Axis& axis, Interval range, int steps) {
    const double least = (range.high - range.low) / steps * (1 - slack);
    if (least < 1 && (axis.whole || !axis.categories.empty())) return 1;
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) return factor * power;
    }
    return 10 * power;
}

std::vector<double> multiples(double step, Interval range) {
    std::vector<double> values;
    const auto last = int64_t(std::floor(range.high / step + slack));
    for (auto i = int64_t(std::ceil(range.low / step - slack)); i <= last; ++i) {
        values.push_back(double(i) * step);
    }
    return values;
}

/// 1, 2 and 5 in each decade.
std::vector<double> decade_thirds(Interval range) {
    std::vector<double> values;
    for (const double exponent :
         multiples(1, {std::log10(range.low) - 1, std::log10(range.high)})) {
        for (const double factor : {1, 2, 5}) {
            const double value = factor * std::pow(10.0, exponent);
            if (value >= range.low * (1 - slack) && value <= range.high * (1 + slack)) {
                values.push_back(value);
            }
        }
    }
    return values;
}

std::vector<double> tick_values(const Axis& axis, Interval range, int steps) {
    if (axis.scale != Scale::Linear) {
        const Interval exponents{scaled(axis, range.low), scaled(axis, range.high)};
        const double step = std::ceil((exponents.high - exponents.low) / steps * (1 - slack));
        std::vector<double> values = multiples(step, exponents);
        for (double& value : values) value = unscaled(axis, value);
        if (axis.scale == Scale::Log && step == 1) {
            const std::vector<double> finer = decade_thirds(range);
            if (std::ssize(finer) <= steps + 1) values = finer;
        }
        if (values.size() >= 2 || exponents.high - exponents.low > 2) return values;
    }
    return multiples(linear_step(axis, range, steps), range);
}

/// `magnitude` picks the prefix, so that the labels of a linear axis all have the same one.
std::string with_prefix(double value, double magnitude, bool binary) {
    constexpr std::string_view prefixes = "kMGT";
    constexpr std::string_view binary_prefixes = "KMGT";
    const double base = binary ? 1024 : 1000;
    if (value == 0 || magnitude < (binary ? base : 10000) || magnitude >= 1e15) {
        return fmt::format("{:.12g}", value);
    }
    const int power = std::min(4, int(std::log(magnitude) / std::log(base) + slack));
    return fmt::format("{:.12g}{}{}", value / std::pow(base, power),
                       (binary ? binary_prefixes : prefixes)[power - 1], binary ? "i" : "");
}

std::string tick_label(const Axis& axis, double value, Interval range) {
    if (!axis.categories.empty()) {
        const bool named = value >= 0 && value < double(axis.categories.size());
        return named ? axis.categories[size_t(value)] : "";
    }
    const double magnitude = axis.scale == Scale::Linear ? std::max(-range.low, range.high) : value;
    const char* sign = value < 0 ? "−" : "";
    if (axis.percent) return fmt::format("{}{:.12g}%", sign, std::abs(value) * 100);
    const bool binary = axis.scale == Scale::Log2 && std::fmod(value, 1024) == 0;
    return sign + with_prefix(std::abs(value), magnitude, binary);
}

Interval rounded_outwards(const Axis& axis, Interval range, int steps) {
    if (axis.scale == Scale::Linear) {
        const double step = linear_step(axis, range, steps);
        return {std::floor(range.low / step + slack) * step,
                std::ceil(range.high / step - slack) * step};
    }
    if (axis.scale == Scale::Log) {  // each search spans a factor of 2.5, so it finds a value
        return {decade_thirds({range.low / 2.5, range.low}).back(),
                decade_thirds({range.high, range.high * 2.5}).front()};
    }
    return {std::exp2(std::floor(std::log2(range.low))),
            std::exp2(std::ceil(std::log2(range.high)))};
}

}  // namespace

bool is_drawable(const Axis& axis, double value) {
    constexpr double limit = 1e100;  // far enough from overflow for any arithmetic on ranges
    return std::abs(value) < limit && (axis.scale == Scale::Linear || value > 1 / limit);
}

double scaled(const Axis& axis, double value) {
    if (axis.scale == Scale::Linear) return value;
    return axis.scale == Scale::Log ? std::log10(value) : std::log2(value);
}

double unscaled(const Axis& axis, double position) {
    if (axis.scale == Scale::Linear) return position;
    return std::pow(axis.scale == Scale::Log ? 10.0 : 2.0, position);
}

Interval axis_range(const Axis& axis, std::optional<Interval> data, int steps) {
    if (!axis.categories.empty()) return {-0.5, double(axis.categories.size()) - 0.5};
    const bool fixed_low = axis.min && is_drawable(axis, *axis.min);
    const bool fixed_high = axis.max && is_drawable(axis, *axis.max);
    Interval range = data.value_or(Interval{unscaled(axis, 0), unscaled(axis, 1)});
    if (fixed_low) range.low = *axis.min;
    if (fixed_high) range.high = *axis.max;

    // A range too narrow for its ticks to have different labels opens around the end that is fixed.
    if (range.high - range.low <= 1e-9 * std::abs(range.high) + 1e-200) {
        const double centre = fixed_high && !fixed_low ? range.high : range.low;
        const double room = std::max(1.0, std::abs(scaled(axis, centre)) / 10);
        range = {centre, unscaled(axis, scaled(axis, centre) + room)};
        if (!fixed_low && (centre != 0 || fixed_high)) {
            range.low = unscaled(axis, scaled(axis, centre) - room);
            if (fixed_high) range.high = centre;
        }
    }
    if (steps == 0) return range;
    const Interval round = rounded_outwards(axis, range, steps);
    return {fixed_low ? range.low : round.low, fixed_high ? range.high : round.high};
}

std::vector<Tick> axis_ticks(const Axis& axis, Interval range, int steps) {
    // One tick gives no scale. Five steps round up to half the range at most, which holds two.
    std::vector<double> values = tick_values(axis, range, steps);
    while (values.size() < 2 && steps < 5) values = tick_values(axis, range, ++steps);
    std::vector<Tick> ticks;
    ticks.reserve(values.size());
    for (const double value : values) ticks.push_back({value, tick_label(axis, value, range)});
    return ticks;
}

}  // namespace rekindle::plot
