// The contents of an MTL file. What a material does not state is left empty.
#pragma once

#include "import/scene_builder.h"

namespace rekindle {

struct MtlMap {
    std::string file;
    Place place;
    Vec2 scale{1, 1};
    Vec2 offset{0, 0};
    bool clamp = false;
    float bump_multiplier = 1;
};

struct MtlMaterial {
    std::string name;
    Place place;
    std::optional<Rgb> kd, ks, ke, tf;
    std::optional<float> ns, ni;
    float opacity = 1;  ///< `d`, or else 1 − `Tr`
    int illum = 2;
    std::optional<MtlMap> map_kd, map_ks, map_ke, map_d, bump, norm;
    std::vector<Warning> warnings;  ///< to be given only if the material is used
};

std::vector<MtlMaterial> read_mtl_file(const std::filesystem::path& file);

}  // namespace rekindle
