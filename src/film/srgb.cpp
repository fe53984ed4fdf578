#include "film/srgb.h"

namespace rekindle {
namespace {

double linear_value(double code) {
    const double v = code / 255;
    return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
}

float rounded_up(double value) {
    const auto nearest = float(value);
    return nearest < value ? std::nextafter(nearest, infinity) : nearest;
}

}  // namespace

SrgbTable::SrgbTable() {
    for (int code = 0; code <= 255; ++code) {
        code_value_[code] = float(linear_value(code));
        code_end_[code] = code < 255 ? rounded_up(linear_value(code + 0.5)) : infinity;
    }
    for (int bin = 1; bin <= bins; ++bin) {
        first_code_[bin] = step(first_code_[bin - 1], float(bin) / bins);
    }
}

}  // namespace rekindle
