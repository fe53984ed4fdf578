// Guiding: the pair of numbers that a lobe turns into a direction first goes through the table of
// the cell that the path is in. Dividing by the table's density keeps the mean, so the materials
// need know nothing of it.
#pragma once

#include "transport/stages/interaction.h"

namespace rekindle {

/// A narrower lobe moves too much with the viewer for a cell to learn anything about it.
inline constexpr float narrowest_guided_lobe = 0.04F;

/// What the guide did at one vertex.
struct Steering {
    bool guidable = false;  ///< the lobe is wide enough to have a cell
    GridPoint point{};
    uint32_t cell = no_cell;
    WarpedPair pair{};
    float expected_return = 0;   ///< the cell's `root_mean_square`
    float clear_root = 1;        ///< the cell's
    bool weighs_lights = false;  ///< the table's density counts in multiple importance sampling
    Rgb throughput{};            ///< after scattering, as if the table were flat
};

/// Turns the leaf's frame to the axis of the tables. A material with a grain keeps its own.
template <Features F>
RK_INLINE void align_with_tables(Leaf<F>& leaf, Vec3 to_viewer) {
    if (has_any(F, feature::layers) && leaf.head.is(material_flag::oriented)) return;
    leaf.frame.turn_towards(table_axis(leaf.frame.normal()), to_viewer);
}

/// Surfaces share a table if they face alike. A glossy lobe follows the viewer, who must then be in
/// a like direction too.
template <Features F>
RK_INLINE uint32_t surface_kind(const Leaf<F>& leaf, float lobe_width, Vec3 to_viewer) {
    const bool grained = has_any(F, feature::layers) && leaf.head.is(material_flag::oriented);
    const uint32_t view = lobe_width < diffuse_width ? 1 + direction_class(to_viewer) : 0;
    return direction_class(leaf.frame.normal()) + 32 * (uint32_t(grained) + 2 * view);
}

template <Features F>
RK_INLINE Steering steer(const GuideView& guide, const Interaction& here, const Bsdf<F>& bsdf,
                         const Path& path, Vec2 u) {
    Steering steering{.pair = {u, 1, 0}};
    const float width = bsdf.picked_width();
    if (!(width >= narrowest_guided_lobe)) return steering;
    steering.guidable = true;
    steering.point = guide.grid.point(here.location.position,
                                      surface_kind(bsdf.leaf(), width, -path.ray.direction));
    steering.cell = guide.grid.find(steering.point);
    if (steering.cell == no_cell) return steering;
    const GuideCell& cell = guide.cell(steering.cell, path.sample);
    steering.pair = cell.warp(u);
    const CellReturn returns = load_record(&cell.returns);
    steering.expected_return = returns.root_mean_square;
    steering.clear_root = returns.clear_root;
    steering.weighs_lights =
        !has_any(F, feature::any_shading) || is_kind<Diffuse>(bsdf.leaf().head.kind());
    return steering;
}

/// A light sample counts for less where the table sends more rays, and for more where it sends
/// fewer. This is for plain matte surfaces, where a direction leads straight back to its bin.
template <Features F>
RK_INLINE void weigh_against_table(const GuideView& guide, const Steering& steering,
                                   const Bsdf<F>& bsdf, const Path& path, ShadowRay& shadow) {
    const Vec3 light = bsdf.leaf().frame.to_local(shadow.ray.direction);
    const float density =
        guide.cell(steering.cell, path.sample).density_at(square_from_disk({light.x, light.y}));
    shadow.radiance *= reciprocal(lerp(density * density, 1.0F, shadow.mis));
}

}  // namespace rekindle
