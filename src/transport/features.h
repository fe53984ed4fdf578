// Kernels are compiled for sets of features, so that a scene pays only for the code that it needs.
// Leaving out a feature that a scene does not use never changes a bit of its image.
#pragma once

#include "core/portable.h"

namespace rekindle {

using Features = uint32_t;

namespace feature {

/// Triangles, untextured diffuse materials (one- or two-sided) and triangle lights need no flag.
inline constexpr Features none = 0;
inline constexpr Features textures = 1 << 0;
/// Conductors, dielectrics and plastics that are smooth or use GGX.
inline constexpr Features glossy = 1 << 1;
inline constexpr Features beckmann = 1 << 2;
/// Masks, blends, bump and normal maps, anisotropy, different materials on the two sides,
/// textures on more than a material's main colour, and light from both sides. It needs `textures`.
inline constexpr Features layers = 1 << 3;
/// Spheres and disks.
inline constexpr Features analytic_shapes = 1 << 4;
/// Point, spot and directional lights, and the sky.
inline constexpr Features distant_and_point_lights = 1 << 5;
/// Groups of shapes that are stored once and placed many times.
inline constexpr Features instances = 1 << 6;
/// It needs `analytic_shapes`.
inline constexpr Features cylinders = 1 << 7;
inline constexpr Features principled = 1 << 8;
/// Vertex colours, tangents, a second set of coordinates, single channels, wrapping that differs
/// between u and v, masks with a cut-off and glTF's normal maps. It needs `textures`.
inline constexpr Features rare_maps = 1 << 9;
/// Any leaf material or light that is too seldom used for a feature of its own.
inline constexpr Features rare_materials = 1 << 10;
/// So many lamps that a tree chooses among them.
inline constexpr Features light_tree = 1 << 11;
/// glTF's metallic-roughness material.
inline constexpr Features pbr = 1 << 12;
/// Its extensions: transmission, clear coat, sheen and the rest.
inline constexpr Features pbr_layers = 1 << 13;
/// Masks and panes that shadow rays pass through. It needs `layers`.
inline constexpr Features clear_surfaces = 1 << 14;
/// Surfaces that are `Surface::Mended`. It needs `layers`.
inline constexpr Features mended_normals = 1 << 15;
/// Fog, smoke and clouds. It needs `layers`.
inline constexpr Features media = 1 << 16;
inline constexpr Features all = (1 << 17) - 1;

/// Not a scene's feature: paths follow the learned guide, and its roulette.
inline constexpr Features guided = 1 << 30;

/// The features that tracing a ray depends on, and the rest.
inline constexpr Features any_traversal = analytic_shapes | cylinders | instances;
inline constexpr Features any_shading = all & ~any_traversal;
inline constexpr Features usual_shading = any_shading & ~(media | rare_materials);

/// The shading of most rooms, and that with layered materials and all kinds of light.
inline constexpr Features interior = textures | glossy | beckmann;
inline constexpr Features layered =
    interior | layers | clear_surfaces | mended_normals | distant_and_point_lights;
/// The shading of a model under a sky.
inline constexpr Features model = (layered & ~(glossy | beckmann)) | pbr | principled | rare_maps;

}  // namespace feature

RK_INLINE constexpr bool has_any(Features set, Features wanted) { return (set & wanted) != 0; }
RK_INLINE constexpr bool has_all(Features set, Features wanted) { return (wanted & ~set) == 0; }

}  // namespace rekindle
