// Spectra as linear Rec. 709 colours. Wavelengths are in nanometres. A colour outside the gamut
// loses its negative components.
#pragma once

#include <functional>

#include "core/vector.h"
#include "rekindle/geometry.h"

namespace rekindle {

using Spectrum = std::function<double(double)>;

/// The colour of emitted light. A constant spectrum of 1 has a luminance of 1, and is pinkish.
Rgb emitted_colour(const Spectrum& spectrum);

/// The colour of a reflectance in daylight. A constant spectrum is grey.
Rgb reflected_colour(const Spectrum& spectrum);

/// Planck's law, in watts per square metre, steradian and nanometre.
double blackbody_radiance(double wavelength, double kelvin);

/// Linear sRGB, with negative components made zero.
Rgb rgb_from_xyz(Vec3d xyz);

}  // namespace rekindle
