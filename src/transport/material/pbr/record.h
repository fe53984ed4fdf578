// glTF's material as kernels read it.
#pragma once

#include "transport/texture.h"

namespace rekindle {

/// How a dielectric's reflectance rises towards a graze, and where its albedos are tabulated.
struct PbrInterface {
    float eta;
    uint32_t table;
};

/// All that a plain metallic-roughness material needs, beside its base colour.
struct alignas(16) PbrHead {
    float metallic, roughness;
    uint32_t metallic_texture, roughness_texture;
    Rgb head_on;     ///< the dielectric's reflectance, before `specular`
    float specular;  ///< which is also its reflectance at a graze
    PbrInterface outside, inside;
};

/// The parameters that extensions add. `Specular` and `SpecularColour` multiply those of the head.
struct PbrPart {
    enum : uint8_t {
        Glossiness,
        Specular,
        SpecularColour,
        Transmission,
        DiffuseTransmission,
        DiffuseTransmissionColour,
        Coat,
        CoatRoughness,
        CoatNormal,
        SheenColour,
        SheenRoughness,
        Anisotropy,
        Iridescence,
        FilmThickness,
        Count,
    };
};

struct alignas(16) PbrLayers {
    ParameterRecord parts[PbrPart::Count];
    Rgb absorption;  ///< of a solid, per unit of length
    float coat_normal_scale;
    Vec2 grain;  ///< the cosine and the sine of the anisotropy's rotation
    float anisotropy;
    float film_eta;
    float least_thickness, most_thickness;  ///< of the film, in nanometres
    uint32_t coat_table, sheen_table, anisotropy_table;
    uint32_t padding[3];
};

/// One entry of a table. albedo_table.h says what each kind of table holds.
struct alignas(16) Albedos {
    float x, y, z, w;
};

}  // namespace rekindle
