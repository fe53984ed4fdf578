#pragma once

#include <map>
#include <optional>

#include "rekindle/look.h"

namespace rekindle {

/// A film's layers as linear values on the host, and how they are to be shown.
struct DevelopedImage {
    std::map<Layer, Image> layers;  ///< the colour, and those that were asked for
    std::optional<Image> alpha;
    Look look;

    /// All but the colour.
    std::vector<Layer> extra_layers() const;
    /// Tone maps on this many of the CPU's threads, to the bytes that any device would give.
    std::pair<Picture, Levels> paint(Layer layer, int threads = 0) const;
};

}  // namespace rekindle
