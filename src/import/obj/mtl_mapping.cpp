#include "import/obj/mtl_mapping.h"

#include <algorithm>

#include "import/glossy.h"
#include "import/text.h"

namespace rekindle {
namespace {

constexpr float default_grey = 0.5F;
constexpr float default_exponent = 10;
constexpr float default_glass = 1.5F;
/// MTL gives bumps no unit. At `-bm 1`, white stands this many texels above black.
constexpr double bump_texels = 2;

/// The map's scale and offset apply where v runs upwards, but our v runs downwards.
UvTransform uv_transform(const MtlMap& map) {
    return {{map.scale.x, 0}, {0, map.scale.y}, {map.offset.x, 1 - map.scale.y - map.offset.y}};
}

/// Maya and Blender write black beside a map that replaces the colour.
Rgb mapped_colour(const std::optional<Rgb>& colour) {
    return colour && !is_black(*colour) ? *colour : splat(1);
}

Rgb diffuse_colour(const MtlMaterial& mtl, const MtlTextures& textures) {
    if (textures.kd) return mapped_colour(mtl.kd);
    if (mtl.map_kd) return mapped_colour(mtl.kd) * default_grey;
    return mtl.kd.value_or(splat(mtl.ks || mtl.ke ? 0 : default_grey));
}

Rgb specular_colour(const MtlMaterial& mtl, const MtlTextures& textures) {
    if (mtl.illum < 2) return splat(0);
    return mtl.ks.value_or(splat(textures.ks ? 1 : 0));
}

/// Maya gives every material `illum 4`, and Blender gives cut-outs 6 or 9. So those that do not
/// refract by definition need a second sign of transparency.
bool is_glass(const MtlMaterial& mtl) {
    if (mtl.map_d) return false;
    if (mtl.illum == 6 || mtl.illum == 7) return true;
    if (mtl.illum != 4 && mtl.illum != 9) return false;
    const bool filters = mtl.tf && *mtl.tf != splat(1) && !is_black(*mtl.tf);
    const bool dark = !mtl.map_kd && max_component(mtl.kd.value_or(splat(0))) <= 0.1F;
    return mtl.opacity < 1 || filters || (dark && mtl.ni.value_or(default_glass) > 1);
}

/// Exporters disagree on whether Tf is the light that passes or the light that is stopped, so only
/// its hue counts.
MaterialId add_glass(SceneDescription& scene, const MtlMaterial& mtl) {
    const Rgb filter = mapped_colour(mtl.tf);
    const Parameter tint{min(filter / splat(max_component(filter)), splat(1))};
    const float eta = mtl.ni.value_or(default_glass);
    if (eta == 1 || eta == 0) {
        return scene.add(ThinDielectricMaterial{default_glass, {}, tint});
    }
    return scene.add(DielectricMaterial{eta, {}, tint});
}

MaterialId add_opaque(SceneDescription& scene, const MtlMaterial& mtl,
                      const MtlTextures& textures) {
    ConductorMaterial gloss{.specular_reflectance = {specular_colour(mtl, textures), textures.ks}};
    const bool mirror = mtl.illum == 3 || mtl.illum == 5 || mtl.illum == 8;
    if (!mirror) gloss.roughness = phong_roughness(mtl.ns.value_or(default_exponent));
    return scene.add(sum_of_lobes(scene, {{diffuse_colour(mtl, textures), textures.kd}}, gloss));
}

/// The mean side of a texel on this mesh, in the scene's units.
double texel_size(const Mesh& mesh, const MtlMap& map, const Bitmap& bitmap) {
    double area = 0;
    double uv_area = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec2 u = mesh.uvs[b] - mesh.uvs[a];
        const Vec2 v = mesh.uvs[c] - mesh.uvs[a];
        const Vec3d corner = mesh.positions[a];
        area += length(cross(mesh.positions[b] - corner, mesh.positions[c] - corner));
        uv_area += std::abs(double(u.x) * v.y - double(u.y) * v.x);
    }
    const double texels =
        uv_area * std::abs(map.scale.x * map.scale.y) * bitmap.width * bitmap.height;
    return texels > 0 ? std::sqrt(area / texels) : 0;
}

/// Blender writes normal maps as `map_Bump`. Their mean is close to (0.5, 0.5, 1).
bool holds_normals(const Bitmap& bitmap) {
    if (bitmap.channels != 3) return false;
    Vec3d total;
    std::visit(
        [&](const auto& values) {
            for (size_t i = 0; i < values.size(); i += 3) {
                total =
                    total + Vec3d{double(values[i]), double(values[i + 1]), double(values[i + 2])};
            }
        },
        bitmap.values);
    const auto is_about_half = [&](double sum) {
        return sum > 0.4 * total.z && sum < 0.7 * total.z;
    };
    return is_about_half(total.x) && is_about_half(total.y);
}

MaterialId add_relief(SceneDescription& scene, MaterialId inner, const Mesh& mesh,
                      const MtlMaterial& mtl, const MtlTextures& textures) {
    if (textures.norm) return scene.add(NormalMapMaterial{inner, {.texture = textures.norm}});
    if (!textures.bump || !mtl.bump) return inner;
    const Bitmap& bitmap =
        scene.bitmaps[std::get<BitmapTexture>(scene.textures[*textures.bump]).bitmap];
    if (holds_normals(bitmap)) {
        return scene.add(NormalMapMaterial{inner, {.texture = textures.bump}});
    }
    const double height =
        mtl.bump->bump_multiplier * bump_texels * texel_size(mesh, *mtl.bump, bitmap);
    return scene.add(BumpMapMaterial{inner, {splat(float(height)), textures.bump}});
}

}  // namespace

MtlTextures request_textures(SceneBuilder& builder, const MtlMaterial& mtl,
                             const Folders& folders) {
    const auto request = [&](const std::optional<MtlMap>& map,
                             BitmapUse use) -> std::optional<TextureId> {
        if (!map) return std::nullopt;
        const auto bitmap = builder.find_texture(map->place, map->file, folders, use);
        if (!bitmap) return std::nullopt;
        return builder.scene.add(
            BitmapTexture{.bitmap = *bitmap,
                          .to_uv = uv_transform(*map),
                          .wrap = map->clamp ? TextureWrap::Clamp : TextureWrap::Repeat});
    };
    if (mtl.norm && mtl.bump && mtl.norm->file != mtl.bump->file) {
        builder.warn(mtl.place, "a bump map beside a normal map was ignored");
    }
    if (is_glass(mtl) && (mtl.map_kd || mtl.map_ks)) {
        builder.warn(mtl.place, "map_Kd and map_Ks were ignored on glass");
    }
    return {request(mtl.map_kd, BitmapUse::Colour), request(mtl.map_ks, BitmapUse::Colour),
            request(mtl.map_ke, BitmapUse::Colour), request(mtl.map_d, BitmapUse::Opacity),
            request(mtl.bump, BitmapUse::Raw),      request(mtl.norm, BitmapUse::Raw)};
}

void add_mtl_shape(SceneBuilder& builder, Mesh mesh, const MtlMaterial& mtl,
                   const MtlTextures& textures) {
    SceneDescription& scene = builder.scene;
    const bool glass = is_glass(mtl);
    MaterialId material = glass ? add_glass(scene, mtl) : add_opaque(scene, mtl, textures);
    if (!mesh.uvs.empty()) material = add_relief(scene, material, mesh, mtl, textures);
    if (!glass) material = scene.add(TwoSidedMaterial{material, material});
    if (!glass && (textures.d || mtl.opacity < 1)) {
        material = scene.add(MaskMaterial{material, {splat(mtl.opacity), textures.d}});
        if (mtl.opacity == 0) {
            builder.warn(mtl.place, in_quotes(mtl.name) + " is invisible: it has d 0 or Tr 1");
        }
    }

    std::optional<Parameter> radiance;
    if (textures.ke) {
        radiance = Parameter{mapped_colour(mtl.ke), textures.ke};
    } else if (mtl.ke && !is_black(*mtl.ke)) {
        radiance = Parameter{*mtl.ke};
    }
    scene.name_material(material, mtl.name);
    scene.shapes.push_back({std::move(mesh), material, radiance, true, mtl.name});
}

}  // namespace rekindle
