#include "import/daylight.h"

#include <algorithm>
#include <numbers>

#include "import/spectrum.h"

namespace rekindle {
namespace {

constexpr double half_turn = std::numbers::pi;

Vec3d direction_at(double zenith, double azimuth) {
    return {std::sin(zenith) * std::sin(azimuth), std::cos(zenith),
            -std::sin(zenith) * std::cos(azimuth)};
}

double angle_from(double cosine) { return std::acos(std::clamp(cosine, -1.0, 1.0)); }

/// How one of the sky's luminance and chromaticities varies (Perez, Seals and Michalsky 1993).
struct Perez {
    double a, b, c, d, e;

    double operator()(double zenith_cosine, double from_sun) const {
        const double cosine = std::cos(from_sun);
        return (1 + a * std::exp(b / zenith_cosine)) *
               (1 + c * std::exp(d * from_sun) + e * cosine * cosine);
    }
};

class ClearSky {
public:
    /// The fit breaks down for a turbidity `t` below 2.
    ClearSky(Vec3d sun, double t)
        : sun_(sun),
          shapes_{{{-0.0193 * t - 0.2592, -0.0665 * t + 0.0008, -0.0004 * t + 0.2125,
                    -0.0641 * t - 0.8989, -0.0033 * t + 0.0452},
                   {-0.0167 * t - 0.2608, -0.0950 * t + 0.0092, -0.0079 * t + 0.2102,
                    -0.0441 * t - 1.6537, -0.0109 * t + 0.0529},
                   {0.1787 * t - 1.4630, -0.3554 * t + 0.4275, -0.0227 * t + 5.3251,
                    0.1206 * t - 2.5771, -0.0670 * t + 0.3703}}} {
        const double s = angle_from(sun.y);
        const auto cubic = [s](double a, double b, double c, double d) {
            return ((a * s + b) * s + c) * s + d;
        };
        const double kilocandelas =
            (4.0453 * t - 4.9710) * std::tan((4.0 / 9 - t / 120) * (half_turn - 2 * s)) -
            0.2155 * t + 2.4192;
        constexpr double lumens = 683 * 106.857;  // in a flat spectrum of one watt per nanometre
        // The model is brighter than that of Hošek and Wilkie, which scenes for Mitsuba expect.
        constexpr double calibration = 0.6;
        scales_ = {t * t * cubic(0.00166, -0.00375, 0.00209, 0) +
                       t * cubic(-0.02903, 0.06377, -0.03202, 0.00394) +
                       cubic(0.11693, -0.21196, 0.06052, 0.25886),
                   t * t * cubic(0.00275, -0.00610, 0.00317, 0) +
                       t * cubic(-0.04214, 0.08970, -0.04153, 0.00516) +
                       cubic(0.15346, -0.26756, 0.06670, 0.26688),
                   calibration * 1000 * kilocandelas / lumens};
        for (size_t i = 0; i < 3; ++i) scales_[i] /= shapes_[i](1, s);
    }

    /// The direction must be above the horizon.
    Rgb radiance(Vec3d direction) const {
        const double from_sun = angle_from(dot(direction, sun_));
        const auto value = [&](size_t i) { return scales_[i] * shapes_[i](direction.y, from_sun); };
        const double x = value(0);
        const double y = value(1);
        return rgb_from_xyz(Vec3d{x, y, 1 - x - y} * (value(2) / y));
    }

private:
    Vec3d sun_;
    std::array<Perez, 3> shapes_;     ///< of the chromaticities x and y, and the luminance Y
    std::array<double, 3> scales_{};  ///< in the same order
};

}  // namespace

Vec3d sun_direction(std::chrono::sys_days date, double hours, double latitude_degrees,
                    double longitude_degrees) {
    using namespace std::chrono;
    const double days = double((date - sys_days(2000y / 1 / 1)).count()) + (hours - 12) / 24;
    const double anomaly = radians(357.528 + 0.9856003 * days);
    const double ecliptic = radians(280.460 + 0.9856474 * days + 1.915 * std::sin(anomaly) +
                                    0.020 * std::sin(2 * anomaly));
    const double tilt = 23.439 - 4e-7 * days;
    const double sidereal = 280.46061837 + 360.98564736629 * days + longitude_degrees;
    // From the ecliptic to the equator, to the meridian, and to axes that point up, east and north.
    const Transform to_horizon = Transform::rotate({0, 1, 0}, latitude_degrees) *
                                 Transform::rotate({0, 0, 1}, -sidereal) *
                                 Transform::rotate({1, 0, 0}, tilt);
    const auto [up, east, north] = to_horizon.vector({std::cos(ecliptic), std::sin(ecliptic), 0});
    return {east, up, -north};
}

Vec3d Daylight::seen_sun() const {
    return direction_at(angle_from(sun.y) * stretch, std::atan2(sun.x, -sun.z));
}

/// A black body, dimmed by the air, by haze and by ozone.
Rgb Daylight::sun_irradiance() const {
    const double degrees = angle_from(sun.y) / radians(1);
    const double air_mass = 1 / (sun.y + 0.15 * std::pow(93.885 - degrees, -1.253));
    const double haze = 0.04608 * turbidity - 0.04586;
    const auto spectrum = [&](double wavelength) {
        constexpr double kelvin = 5778;
        constexpr double solid_angle = 6.8e-5;
        const double microns = wavelength / 1000;
        const double ozone = 0.043 * std::exp(-std::pow((microns - 0.595) / 0.075, 2));
        const double depth =
            0.008735 * std::pow(microns, -4.08) + haze * std::pow(microns, -1.3) + ozone;
        return blackbody_radiance(wavelength, kelvin) * solid_angle * std::exp(-air_mass * depth);
    };
    return emitted_colour(spectrum) * float(sun_scale);
}

Bitmap Daylight::map() const {
    constexpr int width = 512;
    constexpr int height = width / 2 + 1;  // the first and last rows lie on the poles
    constexpr double step = 2 * half_turn / width;
    const ClearSky sky(sun, std::max(turbidity, 2.0));
    const Vec3d centre = seen_sun();
    const double rim = std::cos(std::clamp(radians(sun_radius_degrees), 0.75 * step, half_turn));

    std::vector<float> values;
    std::vector<size_t> disc;
    double disc_solid_angle = 0;
    for (int row = 0; row < height; ++row) {
        const double zenith = row * step;
        const double below = std::max(zenith / stretch - half_turn / 2, 0.0) / (half_turn / 2);
        const double fade = below == 0 ? 1 : extend ? (1 + std::cos(below * half_turn)) / 2 : 0;
        const double in_sky = std::min(zenith / stretch, half_turn / 2 - 1e-3);
        for (int column = 0; column < width; ++column) {
            const double azimuth = (column + 0.5) * step;
            if (dot(direction_at(zenith, azimuth), centre) >= rim) {
                disc.push_back(values.size());
                disc_solid_angle += std::max(std::sin(zenith), step / 6) * step * step;
            }
            const auto scale = float(fade * sky_scale);
            const Rgb light =
                scale > 0 ? sky.radiance(direction_at(in_sky, azimuth)) * scale : Rgb{};
            values.insert(values.end(), {light.x, light.y, light.z});
        }
    }
    const Rgb radiance = sun_irradiance() * float(1 / disc_solid_angle);
    for (const size_t i : disc) {
        values[i] += radiance.x;
        values[i + 1] += radiance.y;
        values[i + 2] += radiance.z;
    }
    return {.width = width, .height = height, .values = std::move(values)};
}

}  // namespace rekindle
