// Figures, rounded for people.
#pragma once

#include <string>

namespace rekindle::plot {

/// Three significant digits, with no exponent.
std::string digits(double value);
/// "97.3%"
std::string percent(double share);
/// A share that may be tiny, with two significant digits: "0.034%".
std::string small_percent(double share);

/// "2.31%": three significant digits.
std::string precise_percent(double share);
/// That, or "at least 2.31%".
std::string bounded_percent(double share, bool is_lower_bound);
/// "812 M": three significant digits and a metric prefix.
std::string with_prefix(double value);

}  // namespace rekindle::plot
