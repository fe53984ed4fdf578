// pbrt's colours and spectra, as linear Rec. 709.
#pragma once

#include "import/pbrt/document.h"

namespace rekindle::pbrt {

class ColourReader {
public:
    ColourReader(const Document& document, SceneBuilder& builder)
        : document_(document), builder_(builder) {}

    /// A reflectance or a coefficient, for which a flat spectrum is grey. A plain number keeps its
    /// sign.
    Rgb read(const Statement& statement, std::string_view key, Rgb fallback);

    /// A light's `key`, by default white, times its `scale`. As in pbrt-v4, a spectrum has the
    /// luminance 1, whatever its values.
    Rgb emission(const Statement& light, std::string_view key);

private:
    Rgb convert(const Statement& statement, const Argument& argument, bool emitted);
    Rgb spectrum(const Statement& statement, const Argument& argument, bool emitted);

    const Document& document_;
    SceneBuilder& builder_;
    std::map<std::pair<std::filesystem::path, bool>, Rgb> files_;
};

/// Of the names such as "metal-Au-eta", "glass-BK7" and "stdillum-F2".
std::optional<Rgb> named_spectrum(std::string_view name);

/// The colour of a black body whose spectrum peaks at 1.
Rgb blackbody_colour(double kelvin);

/// Black stays black.
Rgb with_unit_luminance(Rgb colour);

}  // namespace rekindle::pbrt
