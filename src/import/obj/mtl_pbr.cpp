#include "import/obj/mtl_pbr.h"

#include <algorithm>
#include <numbers>

namespace rekindle {
namespace {

/// A map replaces the value beside it.
Parameter value_or_map(Rgb value, std::optional<TextureId> map) {
    return map ? Parameter{.texture = map} : Parameter{min(value, splat(1))};
}

/// Blender writes 1000 × (1 − roughness)² as `Ns`. Versions 2.8 to 2.92 wrote 900 × that, and
/// show it by their default of 225.
float roughness_of(const MtlMaterial& mtl) {
    if (mtl.pr || !mtl.ns) return mtl.pr.value_or(0.5F);
    if (!is_blenders(mtl)) return std::pow(2 / (*mtl.ns + 2), 0.25F);
    const float scale =
        mtl.writer == MtlWriter::OldBlender && std::abs(*mtl.ns - 225) < 0.01F ? 900 : 1000;
    return 1 - std::sqrt(std::min(*mtl.ns / scale, 1.0F));
}

/// Blender writes it as `Ka`, and marks that by `illum` 3, or 6 if it is also transparent.
float metallic_of(const MtlMaterial& mtl) {
    if (mtl.pm) return *mtl.pm;
    return is_blenders(mtl) && mtl.ka && (mtl.illum == 3 || mtl.illum == 6) ? mtl.ka->x : 0;
}

}  // namespace

bool is_blenders(const MtlMaterial& mtl) {
    return mtl.writer == MtlWriter::Blender || mtl.writer == MtlWriter::OldBlender;
}

bool is_pbr(const MtlMaterial& mtl) {
    return is_blenders(mtl) || mtl.pr || mtl.pm || mtl.map_pr || mtl.map_pm;
}

PbrMaterial to_pbr(const MtlMaterial& mtl, const MtlTextures& textures) {
    const auto share = [](std::optional<float> value) {
        return uniform(std::min(value.value_or(0), 1.0F));
    };
    PbrMaterial pbr{
        .base_color = value_or_map(mtl.kd.value_or(splat(0.8F)), textures.kd),
        .metallic = value_or_map(splat(metallic_of(mtl)), textures.metallic),
        .roughness = value_or_map(splat(roughness_of(mtl)), textures.roughness),
        .clearcoat = {.amount = share(mtl.pc), .roughness = share(mtl.pcr)},
        .sheen = {value_or_map(splat(mtl.ps.value_or(0)), textures.sheen), uniform(0.5F)},
        .anisotropy = {share(mtl.aniso).factor.x,
                       2 * std::numbers::pi_v<float> * share(mtl.anisor).factor.x}};
    // Old versions wrote an index of 1 for any material that did not refract.
    if (mtl.ni > 1 || (mtl.ni == 1 && mtl.writer == MtlWriter::Blender))
        pbr.ior = std::clamp(*mtl.ni, 1.001F, 100.0F);
    if (!is_blenders(mtl)) return pbr;

    // `Ks` is the Specular IOR Level, where 0.5 leaves the reflectance that the index gives.
    const float level = textures.ks ? 2 : 2 * std::min(mtl.ks.value_or(splat(0.5F)).x, 1.0F);
    pbr.specular = uniform(std::min(level, 1.0F));
    pbr.specular_color = {splat(std::max(level, 1.0F)), textures.ks};
    if (mtl.pr || mtl.map_pr) pbr.transmission = share(mtl.tf.value_or(splat(0)).x);
    return pbr;
}

}  // namespace rekindle
