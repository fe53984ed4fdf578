#include "import/spectrum.h"

#include "core/transform.h"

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

Rgb emitted_colour(const Spectrum& spectrum) {
    const Vec3d xyz = tristimulus(spectrum);
    const Vec3d rgb{dot(xyz, {3.240479, -1.537150, -0.498535}),
                    dot(xyz, {-0.969256, 1.875991, 0.041556}),
                    dot(xyz, {0.055648, -0.204043, 1.057311})};
    return max(to_float(rgb), splat(0));
}

Rgb reflected_colour(const Spectrum& spectrum) {
    // A black body at its colour temperature stands in for the illuminant D65.
    const auto daylight = [](double wavelength) { return blackbody_radiance(wavelength, 6504); };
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
