// Spectra as linear Rec. 709 colours. Wavelengths are in nanometres. A colour outside the gamut
// loses its negative components.
#pragma once

#include <functional>
#include <span>

#include "import/scene_builder.h"

namespace rekindle {

using Spectrum = std::function<double(double)>;

/// Linear between the samples, and zero outside them. This and the next three throw `InputError`
/// for bad samples.
Spectrum sampled_spectrum(std::vector<double> wavelengths, std::vector<double> values,
                          const Place& place);
/// From numbers in which wavelengths and values alternate.
Spectrum paired_spectrum(std::span<const double> numbers, const Place& place);
/// Likewise from text, where # starts a comment.
Spectrum parse_spectrum(std::string_view text, const Place& place);
/// Numbers with blanks, commas or colons between them.
std::vector<double> parse_samples(std::string_view text, const Place& place);

/// The colour of emitted light. A constant spectrum of 1 has a luminance of 1, and is pinkish.
Rgb emitted_colour(const Spectrum& spectrum);

/// The colour of a reflectance in daylight. A constant spectrum is grey.
Rgb reflected_colour(const Spectrum& spectrum);

/// Planck's law, in watts per square metre, steradian and nanometre.
double blackbody_radiance(double wavelength, double kelvin);

/// Linear sRGB, with negative components made zero.
Rgb rgb_from_xyz(Vec3d xyz);

}  // namespace rekindle
