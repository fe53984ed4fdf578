#include "import/spectrum.h"

#include <algorithm>

#include "import/text.h"

namespace rekindle {
namespace {

/// The CIE 1931 observer, by the multi-lobe fit of Wyman, Sloan and Shirley (2013).
Vec3d observer(double wavelength) {
    const auto lobe = [&](double peak, double below, double above) {
        const double t = (wavelength - peak) * (wavelength < peak ? below : above);
        return std::exp(-t * t / 2);
    };
    return {0.362 * lobe(442.0, 0.0624, 0.0374) + 1.056 * lobe(599.8, 0.0264, 0.0323) -
                0.065 * lobe(501.1, 0.0490, 0.0382),
            0.821 * lobe(568.8, 0.0213, 0.0247) + 0.286 * lobe(530.9, 0.0613, 0.0322),
            1.217 * lobe(437.0, 0.0845, 0.0278) + 0.681 * lobe(459.0, 0.0385, 0.0725)};
}

/// The CIE illuminant D65, from its table of every 10 nm between 360 and 830.
double daylight(double wavelength) {
    static constexpr std::array table{
        46.6,  52.1,  50.0,  54.6,  82.8,  91.5,  93.4,  86.7,  104.9, 117.0, 117.8, 114.9,
        115.9, 108.8, 109.4, 107.8, 104.8, 107.7, 104.4, 104.0, 100.0, 96.3,  95.8,  88.7,
        90.0,  89.6,  87.7,  83.3,  83.7,  80.0,  80.2,  82.3,  78.3,  69.7,  71.6,  74.3,
        61.6,  69.9,  75.1,  63.6,  46.4,  66.8,  63.4,  64.3,  59.5,  52.0,  57.4,  60.3};
    const double position = (wavelength - 360) / 10;
    const size_t below = std::min(size_t(position), table.size() - 2);
    return std::lerp(table[below], table[below + 1], position - double(below));
}

/// XYZ, scaled so that a constant spectrum of 1 gives (1, 1, 1).
Vec3d tristimulus(const Spectrum& spectrum) {
    Vec3d total;
    Vec3d white;
    for (int wavelength = 360; wavelength <= 830; ++wavelength) {
        const Vec3d response = observer(wavelength);
        total = total + response * spectrum(wavelength);
        white = white + response;
    }
    return {total.x / white.x, total.y / white.y, total.z / white.z};
}

}  // namespace

Spectrum sampled_spectrum(std::vector<double> wavelengths, std::vector<double> values,
                          const Place& place) {
    if (values.size() < 2 || values.size() != wavelengths.size()) {
        place.fail("a spectrum needs two or more wavelengths, each with one value");
    }
    if (!std::ranges::is_sorted(wavelengths)) place.fail("the wavelengths must increase");
    if (std::ranges::min(values) < 0) place.fail("a spectrum must not be negative");
    return [x = std::move(wavelengths), y = std::move(values)](double wavelength) {
        const auto i = size_t(std::ranges::upper_bound(x, wavelength) - x.begin());
        if (i == 0 || i == x.size()) return wavelength == x.back() ? y.back() : 0.0;
        return std::lerp(y[i - 1], y[i], (wavelength - x[i - 1]) / (x[i] - x[i - 1]));
    };
}

Spectrum paired_spectrum(std::span<const double> numbers, const Place& place) {
    std::array<std::vector<double>, 2> columns;
    for (size_t i = 0; i < numbers.size(); ++i) columns[i % 2].push_back(numbers[i]);
    return sampled_spectrum(std::move(columns[0]), std::move(columns[1]), place);
}

Spectrum parse_spectrum(std::string_view text, const Place& place) {
    std::vector<double> numbers;
    for (const std::string_view line : split(text, "\r\n")) {
        const std::vector<double> more = parse_samples(line.substr(0, line.find('#')), place);
        numbers.insert(numbers.end(), more.begin(), more.end());
    }
    return paired_spectrum(numbers, place);
}

std::vector<double> parse_samples(std::string_view text, const Place& place) {
    std::vector<double> values;
    for (const std::string_view word : split(text, ":, \t\r\n")) {
        const auto value = parse_number(word);
        if (!value) place.fail(in_quotes(word) + " is not a finite number");
        values.push_back(*value);
    }
    return values;
}

Rgb rgb_from_xyz(Vec3d xyz) {
    const Vec3d rgb{dot(xyz, {3.240479, -1.537150, -0.498535}),
                    dot(xyz, {-0.969256, 1.875991, 0.041556}),
                    dot(xyz, {0.055648, -0.204043, 1.057311})};
    return max(to_float(rgb), splat(0));
}

Rgb emitted_colour(const Spectrum& spectrum) { return rgb_from_xyz(tristimulus(spectrum)); }

Rgb reflected_colour(const Spectrum& spectrum) {
    return emitted_colour(
               [&](double wavelength) { return spectrum(wavelength) * daylight(wavelength); }) /
           emitted_colour(daylight);
}

double blackbody_radiance(double wavelength, double kelvin) {
    constexpr double planck = 6.62607015e-34;
    constexpr double light = 299792458;
    constexpr double boltzmann = 1.380649e-23;
    const double metres = wavelength * 1e-9;
    return 2e-9 * planck * light * light /
           (std::pow(metres, 5) * std::expm1(planck * light / (metres * boltzmann * kelvin)));
}

}  // namespace rekindle
