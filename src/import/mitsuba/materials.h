#pragma once

#include <set>

#include "import/mitsuba/textures.h"

namespace rekindle::mitsuba {

/// Adds `<bsdf>` plugins to the scene, each once, when a shape first needs it.
class MaterialReader {
public:
    MaterialReader(TextureReader& textures, SceneBuilder& builder)
        : textures_(textures), builder_(builder), scene_(builder.scene) {}

    MaterialId read(Element& bsdf);

    /// For a shape with no `<bsdf>`: black if it emits, otherwise grey.
    MaterialId fallback(bool emits);

private:
    MaterialDescription describe(const Plugin& plugin);
    ConductorMaterial read_conductor(const Plugin& plugin);
    DielectricMaterial read_dielectric(const Plugin& plugin);
    PlasticMaterial read_plastic(const Plugin& plugin, std::string_view coat = "polypropylene");
    PrincipledMaterial read_principled(const Plugin& plugin);
    PrincipledThinMaterial read_thin_sheet(const Plugin& plugin);
    TwoSidedMaterial read_two_sided(const Plugin& plugin);
    BumpMapMaterial read_bump_map(const Plugin& plugin);
    NormalMapMaterial read_normal_map(const Plugin& plugin);
    BlendMaterial read_blend(const Plugin& plugin);
    std::optional<MaterialDescription> describe_old(const Plugin& plugin);
    MaterialDescription read_mixture(const Plugin& plugin);
    Roughness read_alphas(const Plugin& plugin);
    std::optional<Roughness> read_roughness(const Plugin& plugin);
    std::vector<MaterialId> read_nested(const Plugin& plugin, size_t least, size_t most);
    bool transmits(const Plugin& plugin) const;

    TextureReader& textures_;
    SceneBuilder& builder_;
    SceneDescription& scene_;
    PluginCache<MaterialId> cache_;
    std::map<bool, MaterialId> fallbacks_;
    std::set<const Element*> transmitting_;  ///< those read so far that let light through
};

}  // namespace rekindle::mitsuba
