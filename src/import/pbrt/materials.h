#pragma once

#include "import/pbrt/textures.h"

namespace rekindle::pbrt {

struct Surface {
    MaterialId material = 0;
    bool is_null = false;    ///< light passes as if it were not there
    bool needs_uvs = false;  ///< it has a texture
};

/// Reads a material when a shape first needs it.
class MaterialReader {
public:
    MaterialReader(const Document& document, SceneBuilder& builder, TextureReader& textures)
        : document_(document), builder_(builder), textures_(textures) {}

    /// The shape's material, with the holes of its `alpha`.
    Surface read(const ShapeUse& use);

private:
    Surface read(const Statement& material);
    Surface read_named(const std::string& name, const Statement& user);
    Surface read_mix(const Statement& material);
    Surface with_holes(Surface surface, const Parameter& opacity, const Place& place);
    void add_relief(const Statement& material, Surface& surface);

    MaterialId read_plain(const Statement& material);
    MaterialId read_coated_diffuse(const Statement& material);
    MaterialId read_coated_conductor(const Statement& material);
    MaterialId read_translucent(const Statement& material, Parameter reflected, Parameter passed);
    ConductorMaterial read_conductor(const Statement& material, const std::string& prefix);
    /// The materials that only version 3 has, and those that are approximated by them.
    MaterialId read_old(const Statement& material);
    MaterialId read_old_plastic(const Statement& material);
    MaterialId read_disney(const Statement& material);

    /// Nothing for a smooth surface. `prefix` comes before the arguments' names.
    std::optional<Roughness> read_roughness(const Statement& material, const std::string& prefix,
                                            float fallback = 0);
    /// For a coat, whose roughness must be one number.
    std::optional<Roughness> one_roughness(std::optional<Roughness> roughness, const Place& place);
    float read_index(const Statement& material, std::string_view key, float fallback = 1.5F);

    MaterialId two_sided(const MaterialDescription& side);
    void warn_became(const Statement& material, const std::string& what);

    const Document& document_;
    SceneBuilder& builder_;
    TextureReader& textures_;
    std::map<const Statement*, Surface> read_;
    std::set<const Statement*> open_;  ///< the mixes that are being read
};

}  // namespace rekindle::pbrt
