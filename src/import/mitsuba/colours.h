#pragma once

#include "import/mitsuba/plugin.h"

namespace rekindle::mitsuba {

/// What a colour or texture is for. This decides its range and how a spectrum becomes RGB.
enum class Role : uint8_t {
    Reflectance,  ///< from 0 to 1
    Emission,     ///< not negative
    Coefficient,  ///< not negative, such as `eta`
    Number,       ///< not negative, and the same in all channels
};

/// The colour of a `<float>`, `<rgb>`, `<srgb>`, `<spectrum>` or `<blackbody>`, or of a spectrum
/// plugin. Nothing if the element is none of these.
std::optional<Rgb> read_colour(Element& element, Role role, const Document& document,
                               SceneBuilder& builder);

}  // namespace rekindle::mitsuba
