#pragma once

#include "import/mitsuba/colours.h"
#include "import/mitsuba/plugin_cache.h"

namespace rekindle::mitsuba {

/// Adds `<medium>` plugins to the scene, each once, when a shape or a sensor first needs it.
class MediumReader {
public:
    MediumReader(const Document& document, SceneBuilder& builder)
        : document_(document), builder_(builder) {}

    /// Null is a vacuum.
    std::optional<MediumId> read(Element* medium);

private:
    /// A colour, times a grid if there is one.
    struct Volume {
        Rgb factor;
        std::optional<VoxelGrid> grid = {};
    };

    Medium describe(const Plugin& plugin);
    Volume read_volume(const Plugin& plugin, std::string_view name, Role role, float fallback);
    VoxelGrid read_grid(const Plugin& plugin);
    float read_anisotropy(const Plugin& phase);

    const Document& document_;
    SceneBuilder& builder_;
    PluginCache<MediumId> cache_;
};

}  // namespace rekindle::mitsuba
