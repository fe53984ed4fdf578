// Tables of how much light a lobe scatters in all, by the viewer's cosine and the roughness. They
// tell what a layer leaves for those beneath it, and what facets lose by scattering only once.
#pragma once

#include "transport/material/pbr/record.h"

namespace rekindle {

/// A row for each of `Size` roughnesses from 0 to 1. It has an entry for each of as many cosines,
/// whose roots are evenly spaced, and then their mean under light from all sides.
template <int Size>
struct AlbedoGrid {
    static constexpr int size = Size;
    static constexpr int row_length = Size + 1;
    static constexpr int entries = Size * row_length;

    /// A place between two neighbours.
    struct Step {
        int low;
        float weight;

        RK_INLINE Step(float share, int count) {
            const float position = clamp(share, 0.0F, 1.0F) * float(count - 1);
            low = min(int(position), count - 2);
            weight = position - float(low);
        }
    };

    RK_INLINE static Albedos blend(const Albedos& a, const Albedos& b, float t) {
        return {lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t), lerp(a.w, b.w, t)};
    }

    RK_INLINE static Albedos at(const Albedos* table, float cosine, float roughness) {
        const Step row(roughness, Size);
        const Step column(safe_sqrt(cosine), Size);
        const Albedos* low = table + (row.low * row_length + column.low);
        const Albedos* high = low + row_length;
        return blend(blend(load_record(low), load_record(low + 1), column.weight),
                     blend(load_record(high), load_record(high + 1), column.weight), row.weight);
    }

    /// Of the entries' x.
    RK_INLINE static float mean(const Albedos* table, float roughness) {
        const Step row(roughness, Size);
        const Albedos* low = table + (row.low * row_length + Size);
        return lerp(low->x, low[row_length].x, row.weight);
    }
};

using FacetGrid = AlbedoGrid<32>;
/// Its x is the albedo of white fibres.
using SheenGrid = AlbedoGrid<32>;
/// A table for each of `anisotropy_levels` strengths from 0 to 1. An entry is the albedo of white
/// facets for four viewers, whose cosines to the grain have evenly spaced roots.
using AnisotropyGrid = AlbedoGrid<16>;
inline constexpr int anisotropy_levels = 9;

/// The light that GGX facets scatter once. A reflectance that goes from a head on to b at a graze
/// gives a·(white − rise) + b·rise, and a transmittance likewise.
struct FacetAlbedo {
    float white;        ///< if each facet reflected all light
    float rise;         ///< the same, with each weighted by its `fresnel_rise`
    float passed;       ///< if each facet refracted all light
    float passed_rise;  ///< likewise weighted
    float mean_white;   ///< under light from all sides

    RK_INLINE FacetAlbedo(const Albedos* table, float cosine, float roughness) {
        const Albedos entry = FacetGrid::at(table, cosine, roughness);
        white = entry.x;
        rise = entry.y;
        passed = entry.z;
        passed_rise = entry.w;
        mean_white = FacetGrid::mean(table, roughness);
    }

    RK_INLINE Rgb reflected(Rgb head_on, Rgb grazing) const {
        return fma(head_on, white - rise, grazing * rise);
    }

    /// The factor that gives back the light that meets further facets, each of which keeps a share
    /// of about its mean reflectance (Kulla and Conty 2017, Turquin 2019).
    RK_INLINE Rgb compensation(Rgb head_on, Rgb grazing) const {
        const Rgb mean = lerp(head_on, grazing, 1.0F / 21);
        const Rgb kept = mean * mean_white / fma(mean, mean_white - 1, splat(1));
        return fma(kept, reciprocal(white) - 1, splat(1));
    }
};

/// `along` is the cosine between the viewer's heading and the grain.
RK_INLINE float anisotropic_albedo(const Albedos* tables, float cosine, float along,
                                   float roughness, float strength) {
    const AnisotropyGrid::Step level(strength, anisotropy_levels);
    const Albedos* low = tables + level.low * AnisotropyGrid::entries;
    const Albedos four = AnisotropyGrid::blend(
        AnisotropyGrid::at(low, cosine, roughness),
        AnisotropyGrid::at(low + AnisotropyGrid::entries, cosine, roughness), level.weight);
    const AnisotropyGrid::Step heading(sqrt(abs(along)), 4);
    if (heading.low == 0) return lerp(four.x, four.y, heading.weight);
    return heading.low == 1 ? lerp(four.y, four.z, heading.weight)
                            : lerp(four.z, four.w, heading.weight);
}

}  // namespace rekindle
