// Materials as kernels read them. A record is loaded in parts, and a diffuse one needs only its
// head.
#pragma once

#include "transport/material/pbr/record.h"
#include "transport/texture.h"

namespace rekindle {

/// A record is a leaf, which scatters light (see leaves.h), or a wrapper, which leads to another
/// record. These are the wrappers, with what the head's parameter means for each.
enum class Wrapper : uint8_t {
    Sides,          ///< `first` in front and `second` behind
    Culled,         ///< `first`, which passes through, for a camera ray from behind; else `second`
    NormalMap,      ///< the normal, for `first`
    GltfNormalMap,  ///< likewise, with its lean times `amount`
    BumpMap,        ///< the height, for `first`
    Blend,          ///< the share of `second`
    Cutout,         ///< `second` from a value of `amount` up, and otherwise `first`
};

namespace material_flag {

/// The record is a wrapper.
inline constexpr uint32_t wraps = 1 << 4;
/// The head's parameter is a number, and not a colour. Only `feature::layers` heeds it.
inline constexpr uint32_t reads_number = 1 << 5;
/// Seen from behind, the shading frame is mirrored to face the viewer.
inline constexpr uint32_t faces_viewer = 1 << 6;
/// It still matters that the viewer is behind, as for the inside of glass.
inline constexpr uint32_t has_inside = 1 << 7;
/// This material, or one that it wraps, needs a frame whose x follows the texture's u.
inline constexpr uint32_t oriented = 1 << 8;
/// The head's parameter stops at `max_scaled_albedo`.
inline constexpr uint32_t capped = 1 << 9;

// For glossy leaves.
inline constexpr uint32_t rough = 1 << 10;
inline constexpr uint32_t beckmann = 1 << 11;
/// Some of the `GlossRecord` is textured.
inline constexpr uint32_t textured_gloss = 1 << 12;
/// For a thin dielectric, which has no facets: shadow rays pass it. Only `feature::media` heeds it.
inline constexpr uint32_t clear_pane = 1 << 11;

// For bump and normal maps, which use the same bits again.
inline constexpr uint32_t flips_invalid_normals = 1 << 10;
inline constexpr uint32_t shadows_itself = 1 << 11;

/// For a blend: it is a mask, whose `first` passes through.
inline constexpr uint32_t is_mask = 1 << 10;

// For glTF's material.
/// It has more than a `PbrHead`. Only `feature::pbr_layers` heeds it.
inline constexpr uint32_t extended = 1 << 10;
inline constexpr uint32_t transmits = 1 << 11;

}  // namespace material_flag

inline constexpr float max_scaled_albedo = 0.95F;

/// The kind of Lambert's leaf, which leaves.h lists first.
inline constexpr uint32_t diffuse_kind = 0;

/// A material's kind, its flags, and the one parameter that is most often a texture.
struct alignas(16) MaterialHead {
    static constexpr uint32_t kind_limit = 16;
    static constexpr int texture_shift = 13;
    static constexpr uint32_t texture_limit = 1U << (32 - texture_shift);

    Rgb factor;
    uint32_t bits;  ///< from the lowest: four for the kind, the flags, the texture

    /// For a leaf: which of `Leaves` it is.
    RK_INLINE uint32_t kind() const { return bits % kind_limit; }
    /// For a record that `wraps`.
    RK_INLINE Wrapper wrapper() const { return Wrapper(kind()); }
    RK_INLINE bool is(uint32_t flag) const { return (bits & flag) != 0; }
    RK_INLINE ParameterRecord parameter() const { return {factor, bits >> texture_shift}; }
};

/// The interface of a conductor, a dielectric or a plastic.
struct alignas(16) GlossRecord {
    Rgb colour;  ///< the specular reflectance, or a conductor's k
    float alpha_u;
    Rgb eta;  ///< the same in each channel, except for a conductor
    float alpha_v;
};

/// The textures that multiply a `GlossRecord`, in the order of `GlossPart`.
enum GlossPart : uint8_t { GlossColour, GlossEta, GlossAlphaU, GlossAlphaV, GlossPartCount };

/// The cosines, evenly spaced from 0 to 1, at which a rough coat's transmittance is tabulated.
inline constexpr int coat_table_size = 64;

/// What integrating over a plastic's coat gives.
struct Coat {
    float internal_reflectance;  ///< the share of the base's light that the coat sends back to it
    uint32_t table;              ///< as in `CoatRecord`
};

/// A plastic's base of reflectance ρ looks like ρ·escape/(1 − ρ·feedback) through its coat.
struct alignas(16) CoatRecord {
    float escape;
    float feedback;  ///< zero unless the plastic is nonlinear
    uint32_t table;  ///< where a rough coat's transmittance starts in `coat_tables`
    uint32_t padding;
};

/// A principled material's numbers, as Mitsuba names them.
struct PrincipledNumbers {
    float roughness, metallic, spec_trans, anisotropic, spec_tint;
    float sheen, sheen_tint, flatness, clearcoat, clearcoat_gloss;

    static constexpr int count = 10;

    /// Goes through them in order. Indexing them would cost a GPU their registers.
    template <class Visit>
    RK_INLINE void for_each(Visit visit) {
        visit(0, roughness);
        visit(1, metallic);
        visit(2, spec_trans);
        visit(3, anisotropic);
        visit(4, spec_tint);
        visit(5, sheen);
        visit(6, sheen_tint);
        visit(7, flatness);
        visit(8, clearcoat);
        visit(9, clearcoat_gloss);
    }
};

struct alignas(16) PrincipledHead {
    PrincipledNumbers factors;
    float eta;
    uint32_t textured;  ///< a bit for each number that has a texture
};

struct PrincipledRecord {
    PrincipledHead head;
    uint32_t textures[PrincipledNumbers::count];
    uint32_t padding[2];
};

struct alignas(32) MaterialRecord {
    MaterialHead head;
    CoatRecord coat;
    GlossRecord gloss;
    uint32_t gloss_textures[GlossPartCount];
    uint32_t first, second;  ///< what a wrapper wraps; a leaf may use them as it likes
    float amount;
    uint32_t padding;
};

struct MaterialsView {
    TexturesView textures;
    const MaterialRecord* records;
    const float* coat_tables;
    const PrincipledRecord* principled;
    const PbrHead* pbr;
    const PbrLayers* pbr_layers;
    const Albedos* albedo_tables;
};

}  // namespace rekindle
