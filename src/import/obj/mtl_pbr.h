// MTL materials that stand for a metallic-roughness one: all of Blender's, and those that use the
// statements `Pr` and `Pm`.
#pragma once

#include "import/obj/mtl_mapping.h"

namespace rekindle {

bool is_blenders(const MtlMaterial& mtl);
bool is_pbr(const MtlMaterial& mtl);

/// What Blender's glTF export of the same material would give.
PbrMaterial to_pbr(const MtlMaterial& mtl, const MtlTextures& textures);

}  // namespace rekindle
