#pragma once

#include "import/mitsuba/colours.h"
#include "import/mitsuba/plugin_cache.h"

namespace rekindle::mitsuba {

/// Reads the properties that may be colours or textures, and adds the textures to the scene.
class TextureReader {
public:
    TextureReader(const Document& document, SceneBuilder& builder)
        : document_(document), builder_(builder) {}

    /// A property, or `fallback` if it is absent or its image was not found.
    Parameter read(const Plugin& plugin, std::string_view name, Role role, Parameter fallback = {});

    /// A colour or a texture, or `fallback` if its image was not found.
    Parameter read(Element& element, Role role, Parameter fallback);

    /// An emitter's property that cannot be a texture. By default 1.
    Rgb read_emission(const Plugin& plugin, std::string_view name);

private:
    std::optional<Parameter> read_texture(const Plugin& plugin, Role role);
    Parameter read_vertex_colours(const Plugin& plugin);
    std::optional<Parameter> read_bitmap(const Plugin& plugin);
    TextureWrap read_wrap(const Plugin& plugin, std::string_view name, TextureWrap fallback);
    Parameter read_grid(const Plugin& plugin, Role role);
    Parameter read_scaled(const Plugin& plugin, Role role);

    const Document& document_;
    SceneBuilder& builder_;
    std::map<Role, PluginCache<std::optional<Parameter>>> caches_;
};

}  // namespace rekindle::mitsuba
