#include "import/obj/mtl_mapping.h"

#include <algorithm>

#include "import/glossy.h"
#include "import/obj/mtl_pbr.h"
#include "import/tangents.h"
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

/// Beside a map, SketchUp writes the image's mean colour, and the others their default grey.
bool has_placeholder_colour(const MtlMaterial& mtl) {
    return mtl.writer == MtlWriter::SketchUp ||
           (mtl.writer == MtlWriter::MeshLab && mtl.kd == splat(0.752941F)) ||
           (mtl.writer == MtlWriter::Trimesh && mtl.kd == splat(0.4F));
}

/// SketchUp has no gloss. Scanners write a white `Ks` with an `Ns` of 0 or 1, which is no
/// highlight.
bool has_placeholder_gloss(const MtlMaterial& mtl) {
    const bool has_colour = mtl.map_kd || (mtl.kd && !is_black(*mtl.kd));
    const bool is_flat = mtl.illum == 2 && mtl.ns && *mtl.ns <= 1 && has_colour && !mtl.map_ks;
    return mtl.ks && !is_black(*mtl.ks) &&
           (is_flat || (mtl.writer == MtlWriter::SketchUp && !mtl.ns));
}

Rgb diffuse_colour(const MtlMaterial& mtl, const MtlTextures& textures) {
    if (has_placeholder_colour(mtl))
        return textures.kd ? splat(1) : mtl.kd.value_or(splat(default_grey));
    if (textures.kd) return mapped_colour(mtl.kd);
    if (mtl.map_kd) return mapped_colour(mtl.kd) * default_grey;
    return mtl.kd.value_or(splat(mtl.ks || mtl.ke ? 0 : default_grey));
}

Rgb specular_colour(const MtlMaterial& mtl, const MtlTextures& textures) {
    if (mtl.illum < 2 || has_placeholder_gloss(mtl)) return splat(0);
    return mtl.ks.value_or(splat(textures.ks ? 1 : 0));
}

/// Maya gives every material `illum 4`, and Blender gives cut-outs 6 or 9. So those that do not
/// refract by definition need a second sign of transparency.
bool is_glass(const MtlMaterial& mtl) {
    if (mtl.map_d || is_pbr(mtl)) return false;
    if (mtl.illum == 6 || mtl.illum == 7) return true;
    if (mtl.illum != 4 && mtl.illum != 9) return false;
    const bool filters = mtl.tf && *mtl.tf != splat(1) && !is_black(*mtl.tf);
    const bool dark = !mtl.map_kd && max_component(mtl.kd.value_or(splat(0))) <= 0.1F;
    return mtl.opacity() < 1 || filters || (dark && mtl.ni.value_or(default_glass) > 1);
}

/// Exporters disagree on whether Tf is the light that passes or the light that is stopped, so only
/// its hue counts.
MaterialId add_glass(SceneDescription& scene, const MtlMaterial& mtl) {
    const Rgb filter = mapped_colour(mtl.tf);
    const Parameter tint{min(filter / splat(max_component(filter)), splat(1))};
    const float eta = mtl.ni.value_or(default_glass);
    if (eta == 1 || eta == 0) {
        return scene.add(
            PbrMaterial{.base_color = tint, .roughness = uniform(0), .transmission = {}});
    }
    return scene.add(DielectricMaterial{eta, {}, tint});
}

MaterialId add_opaque(SceneDescription& scene, const MtlMaterial& mtl,
                      const MtlTextures& textures) {
    if (is_pbr(mtl)) return scene.add(to_pbr(mtl, textures));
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

/// `-bm` is its strength, as Blender writes it.
MaterialId add_normal_map(SceneDescription& scene, MaterialId inner, Mesh& mesh, const MtlMap& map,
                          TextureId texture) {
    generate_tangents(mesh, mesh.uvs);
    scene.corrected = true;
    return scene.add(NormalMapMaterial{
        .inner = inner, .normal = {.texture = texture}, .gltf_scale = map.bump_multiplier});
}

MaterialId add_relief(SceneDescription& scene, MaterialId inner, Mesh& mesh, const MtlMaterial& mtl,
                      const MtlTextures& textures) {
    if (textures.norm && mtl.norm)
        return add_normal_map(scene, inner, mesh, *mtl.norm, *textures.norm);
    if (!textures.bump || !mtl.bump) return inner;
    const Bitmap& bitmap =
        scene.bitmaps[std::get<BitmapTexture>(scene.textures[*textures.bump]).bitmap];
    if (holds_normals(bitmap)) return add_normal_map(scene, inner, mesh, *mtl.bump, *textures.bump);
    const double height =
        mtl.bump->bump_multiplier * bump_texels * texel_size(mesh, *mtl.bump, bitmap);
    return scene.add(BumpMapMaterial{inner, {splat(float(height)), textures.bump}});
}

}  // namespace

MtlTextures request_textures(SceneBuilder& builder, const MtlMaterial& mtl,
                             const Folders& folders) {
    const bool pbr = is_pbr(mtl);
    const auto request = [&](const std::optional<MtlMap>& map,
                             BitmapUse use) -> std::optional<TextureId> {
        if (!map) return std::nullopt;
        // A model that was moved often has its images beside it, whatever folders it names.
        const std::string name = map->file.substr(map->file.find_last_of("/\\") + 1);
        std::string reference = map->file;
        for (const std::string& guess : {map->file, name, "textures/" + name}) {
            if (!builder.finder.find(guess, folders)) continue;
            if (guess != reference)
                builder.warn(map->place,
                             in_quotes(guess) + " stands for the missing " + in_quotes(reference));
            reference = guess;
            break;
        }
        const auto bitmap = builder.find_texture(map->place, reference, folders, use);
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
    MtlTextures textures{request(mtl.map_kd, BitmapUse::Colour),
                         request(mtl.map_ks, pbr ? BitmapUse::Raw : BitmapUse::Colour),
                         request(mtl.map_ke, BitmapUse::Colour),
                         request(mtl.map_d, BitmapUse::Opacity),
                         request(mtl.bump, BitmapUse::Raw),
                         request(mtl.norm, BitmapUse::Raw),
                         {},
                         {},
                         {}};
    const bool blender = is_blenders(mtl);
    if (pbr) {
        textures.roughness =
            request(mtl.map_pr || !blender ? mtl.map_pr : mtl.map_ns, BitmapUse::Raw);
        textures.metallic =
            request(mtl.map_pm || !blender ? mtl.map_pm : mtl.map_refl, BitmapUse::Raw);
        textures.sheen = request(mtl.map_ps, BitmapUse::Raw);
    } else if (mtl.ps || mtl.map_ps || mtl.pc || mtl.aniso) {
        builder.warn(mtl.place, "Ps, Pc and aniso were ignored, since they need Pr or Pm");
    }
    for (const auto& [map, name] : {std::pair{&mtl.map_ns, "map_Ns"}, {&mtl.map_refl, "refl"}}) {
        if (*map && !blender)
            builder.warn((*map)->place,
                         "the statement " + in_quotes(name) + " is not supported and was ignored");
    }
    return textures;
}

bool is_see_through(const MtlMaterial& mtl, const MtlTextures& textures) {
    const bool emits = textures.ke || (mtl.ke && !is_black(*mtl.ke));
    return !emits && (is_glass(mtl) || textures.d || mtl.opacity() < 1);
}

void add_mtl_shape(SceneBuilder& builder, Mesh mesh, const MtlMaterial& mtl,
                   const MtlTextures& textures) {
    SceneDescription& scene = builder.scene;
    const bool glass = is_glass(mtl);
    MaterialId material = glass ? add_glass(scene, mtl) : add_opaque(scene, mtl, textures);
    if (!mesh.uvs.empty()) material = add_relief(scene, material, mesh, mtl, textures);
    if (!glass) material = scene.add(TwoSidedMaterial{material, material});
    if (!glass && (textures.d || mtl.opacity() < 1)) {
        material = scene.add(MaskMaterial{
            material, {splat(textures.d && is_blenders(mtl) ? 1 : mtl.opacity()), textures.d}});
        if (mtl.opacity() == 0 && !(textures.d && is_blenders(mtl))) {
            builder.warn(mtl.place, in_quotes(mtl.name) + " is invisible: it has d 0");
        }
    }

    std::optional<Parameter> radiance;
    if (textures.ke) {
        radiance = Parameter{mapped_colour(mtl.ke), textures.ke};
    } else if (mtl.ke && !is_black(*mtl.ke)) {
        radiance = Parameter{*mtl.ke};
    }
    scene.name_material(material, mtl.name);
    mesh.smooth_terminator = true;
    scene.corrected |= is_pbr(mtl) || has_placeholder_gloss(mtl) || has_placeholder_colour(mtl) ||
                       (!mtl.d && mtl.tr >= 1);
    scene.shapes.push_back(
        {std::move(mesh), material, radiance, true, mtl.name, radiance && is_blenders(mtl)});
}

}  // namespace rekindle
