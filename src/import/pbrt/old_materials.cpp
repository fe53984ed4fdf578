// The materials of pbrt-v3, and stand-ins for those that have no like here.
#include "import/pbrt/materials.h"

namespace rekindle::pbrt {

MaterialId MaterialReader::read_old(const Statement& material) {
    const std::string& type = material.type;
    const auto share = [&](std::string_view key, float fallback) {
        return textures_.reflectance(material, key, fallback);
    };
    if (type == "matte") return two_sided(DiffuseMaterial{share("Kd", 0.5F)});
    if (type == "metal") return two_sided(read_conductor(material, ""));
    if (type == "mirror")
        return two_sided(ConductorMaterial{.specular_reflectance = share("Kr", 0.9F)});
    if (type == "glass") {
        return builder_.scene.add(
            DielectricMaterial{read_index(material, material.has("eta") ? "eta" : "index"),
                               share("Kr", 1), share("Kt", 1), read_roughness(material, "")});
    }
    if (is_one_of(type, {"plastic", "uber", "substrate"})) return read_old_plastic(material);
    if (type == "disney") return read_disney(material);
    if (type == "translucent") {
        const Parameter base = share("Kd", 0.25F);
        const auto part = [&](std::string_view key) {
            return Parameter{base.factor * textures_.baker.mean(share(key, 0.5F)), base.texture};
        };
        return read_translucent(material, part("reflect"), part("transmit"));
    }
    if (!is_one_of(type, {"subsurface", "kdsubsurface", "hair", "measured", "fourier"})) {
        material.fail_unsupported(
            "diffuse, coateddiffuse, conductor, coatedconductor, dielectric, thindielectric, "
            "diffusetransmission, mix and interface");
    }
    warn_became(material, "a plastic");
    material.ignore_rest();
    return two_sided(PlasticMaterial{
        .diffuse_reflectance = share(material.has("Kd") ? "Kd" : "reflectance", 0.5F),
        .roughness = Roughness{Distribution::Ggx}});
}

MaterialId MaterialReader::read_old_plastic(const Statement& material) {
    warn_became(material, "a diffuse base under a clear coat");
    const bool is_substrate = material.type == "substrate";
    const float fallback = is_substrate ? 0.5F : 0.25F;
    PlasticMaterial plastic{
        .eta = read_index(material, material.has("eta") ? "eta" : "index"),
        .diffuse_reflectance = textures_.reflectance(material, "Kd", fallback),
        .specular_reflectance = textures_.reflectance(material, "Ks", fallback),
        .roughness = one_roughness(read_roughness(material, "", 0.1F), material.place)};
    if (is_substrate) {
        // Its Ks is what the coat reflects when it is seen squarely.
        const float amplitude = std::sqrt(
            std::min(luminance(textures_.baker.mean(plastic.specular_reflectance)), 0.5F));
        plastic.eta = std::max((1 + amplitude) / (1 - amplitude), 1.01F);
        plastic.specular_reflectance = {};
    }
    // Exporters write the parts that a material lacks as black.
    for (const Argument& argument : material.arguments) {
        if (argument.numbers == std::vector<double>{0, 0, 0}) argument.used = true;
    }
    return two_sided(plastic);
}

MaterialId MaterialReader::read_disney(const Statement& material) {
    warn_became(material, "Mitsuba's principled material");
    const auto share = [&](std::string_view key, float fallback) {
        return textures_.baker.as_number(textures_.number(material, key, fallback), material.place);
    };
    const PrincipledMaterial principled{
        .base_color = textures_.reflectance(material, "color", 0.5F),
        .roughness = share("roughness", 0.5F),
        .metallic = share("metallic", 0),
        .spec_trans = share("spectrans", 0),
        .eta = read_index(material, "eta"),
        .anisotropic = share("anisotropic", 0),
        .spec_tint = share("speculartint", 0),
        .sheen = share("sheen", 0),
        .sheen_tint = share("sheentint", 0.5F),
        .flatness = share("flatness", 0),
        .clearcoat = share("clearcoat", 0),
        .clearcoat_gloss = share("clearcoatgloss", 1)};
    return is_black(principled.spec_trans.factor) ? two_sided(principled)
                                                  : builder_.scene.add(principled);
}

}  // namespace rekindle::pbrt
