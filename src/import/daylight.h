// The clear sky and the sun, after Preetham, Shirley and Smits (1999). Directions have x to the
// east, y up and z to the south. Light is in watts per square metre and nanometre, as in Mitsuba.
#pragma once

#include <chrono>

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// The direction to the sun, within about 0.02°, at `hours` after midnight UTC.
Vec3d sun_direction(std::chrono::sys_days date, double hours, double latitude_degrees,
                    double longitude_degrees);

struct Daylight {
    Vec3d sun{0, 1, 0};    ///< a unit vector above the horizon
    double turbidity = 3;  ///< from 1, for no haze, to 10
    double sky_scale = 1;
    double sun_scale = 1;
    double sun_radius_degrees = 0.268;  ///< its power does not depend on this
    double stretch = 1;                 ///< 1 keeps the horizon level; 2 lowers it to the nadir
    bool extend = false;                ///< below the horizon, the sky fades instead of ending

    /// Where the sun is seen, after the stretch.
    Vec3d seen_sun() const;
    Rgb sun_irradiance() const;
    /// The sky with the sun in it, as the map of a `Sky`.
    Bitmap map() const;
};

}  // namespace rekindle
