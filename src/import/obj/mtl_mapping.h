// What an MTL material means to a path tracer. docs/scenes.md has the rules as a table.
#pragma once

#include "import/files.h"
#include "import/obj/mtl_file.h"

namespace rekindle {

/// The textures of one material. One that was not found is empty.
struct MtlTextures {
    std::optional<TextureId> kd, ks, ke, d, bump, norm, roughness, metallic, sheen;

    bool any() const {
        return kd || ks || ke || d || bump || norm || roughness || metallic || sheen;
    }
};

/// Whether a material lets light through, and emits none.
bool is_see_through(const MtlMaterial& mtl, const MtlTextures& textures);

/// Looks for a material's images in `folders` and asks the builder to load them.
MtlTextures request_textures(SceneBuilder& builder, const MtlMaterial& mtl, const Folders& folders);

/// Adds `mesh` to the scene with this material, whose bitmaps must have been loaded.
void add_mtl_shape(SceneBuilder& builder, Mesh mesh, const MtlMaterial& mtl,
                   const MtlTextures& textures);

}  // namespace rekindle
