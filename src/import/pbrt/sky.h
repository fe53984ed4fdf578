// pbrt-v4's sky maps, in which equal areas of a square cover equal solid angles (Clarberg 2008).
#pragma once

#include "rekindle/description.h"

namespace rekindle::pbrt {

/// From a `Sky`'s space, where y is up, to that of pbrt's maps, where z is and longitude starts at
/// x.
inline const Transform sky_axes{{0, 1, 0}, {0, 0, 1}, {-1, 0, 0}};

/// The square map in latitude and longitude, for a `Sky` with those axes.
Bitmap unfold_equal_area(const Bitmap& square);

/// The luminance that a `Sky`'s map sheds on a surface that faces its upper pole.
double upward_illuminance(const Bitmap& map);

}  // namespace rekindle::pbrt
