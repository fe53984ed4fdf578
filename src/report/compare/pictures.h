// Images small enough to lie inside a page.
#pragma once

#include <string>

#include "core/vector.h"
#include "rekindle/image.h"

namespace rekindle::compare {

/// The middle of an image, pixel for pixel, which keeps its noise as it is.
Image middle_of(const Image& image, int most_width, int most_height);

/// Averages squares of pixels, until neither side is longer than `most_side`.
Image shrunk(const Image& image, int most_side);

/// A PNG in a `data:` address.
std::string data_url(const Image& image);

}  // namespace rekindle::compare
