// The colours of an OBJ file's vertices, which are sRGB.
#pragma once

#include <string_view>
#include <vector>

#include "core/vector.h"

namespace rekindle {

class ObjColours {
public:
    /// From `x y z r g b`, as scanners write a vertex. A file's colours go to 1, or else to 255.
    void add(size_t vertex, std::string_view numbers);

    /// From ZBrush's `#MRGB`: eight hexadecimal digits for each vertex in turn. False, with no
    /// change, for other text.
    bool add_polypaint(std::string_view digits);
    bool has_polypaint() const { return !polypaint_.empty(); }

    /// Linear colours for all vertices, or none if the file has none. A vertex without is white.
    std::vector<Rgb> finish(size_t vertices);

private:
    std::vector<Rgb> colours_, polypaint_;
    float brightest_ = 0;  ///< of `colours_`
};

}  // namespace rekindle
