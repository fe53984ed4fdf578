// The contents of an MTL file. What a material does not state is left empty.
#pragma once

#include "import/scene_builder.h"
#include "rekindle/error.h"

namespace rekindle {

struct MtlMap {
    std::string file;
    Place place;
    Vec2 scale{1, 1};
    Vec2 offset{0, 0};
    bool clamp = false;
    float bump_multiplier = 1;
};

/// The programs that mean something of their own by MTL's statements.
enum class MtlWriter : uint8_t {
    Other,
    Blender,
    OldBlender,  ///< before 3.0
    MeshLab,
    SketchUp,
    Trimesh,
};

struct MtlMaterial {
    std::string name;
    Place place;
    MtlWriter writer = MtlWriter::Other;
    std::optional<Rgb> ka, kd, ks, ke, tf;
    std::optional<float> ns, ni, d, tr;
    std::optional<float> pr, pm, ps, pc, pcr, aniso, anisor;  ///< the extension for PBR
    int illum = 2;
    std::optional<MtlMap> map_kd, map_ks, map_ke, map_d, bump, norm;
    std::optional<MtlMap> map_ns, map_refl, map_pr, map_pm, map_ps;
    std::vector<Warning> warnings;    ///< to be given only if the material is used
    std::optional<InputError> error;  ///< to be thrown only then

    /// Exporters disagree on what `Tr` means, so `d` overrides it. Scanners write 1 for opaque.
    float opacity() const { return d ? std::min(*d, 1.0F) : tr < 1 ? 1 - tr.value_or(0) : 1; }
};

std::vector<MtlMaterial> read_mtl_file(const std::filesystem::path& file);

}  // namespace rekindle
