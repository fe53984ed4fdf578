// The materials of pbrt-v4 that hold no others.
#include "import/pbrt/materials.h"
#include "transport/material/fresnel.h"

namespace rekindle::pbrt {
namespace {

template <typename Function>
Rgb for_each_channel(Rgb colour, Function function) {
    return {function(colour.x), function(colour.y), function(colour.z)};
}

/// The k at which a metal whose eta is 1 reflects this share of the light that meets it squarely.
Rgb k_for_reflectance(Rgb reflectance) {
    return for_each_channel(min(reflectance, splat(0.9999F)),
                            [](float r) { return 2 * std::sqrt(r / (1 - r)); });
}

float old_alpha_for_roughness(float roughness) {
    const float x = std::log(std::max(roughness, 1e-3F));
    return 1.62142F + x * (0.819955F + x * (0.1734F + x * (0.0171201F + x * 0.000640711F)));
}

std::optional<Roughness> ggx(float alpha) {
    if (alpha < 1e-3F) return std::nullopt;
    return Roughness{Distribution::Ggx, uniform(alpha), uniform(alpha)};
}

}  // namespace

MaterialId MaterialReader::read_plain(const Statement& material) {
    const std::string& type = material.type;
    if (type == "diffuse") {
        return two_sided(DiffuseMaterial{textures_.reflectance(material, "reflectance", 0.5F)});
    }
    if (type == "coateddiffuse") return read_coated_diffuse(material);
    if (type == "conductor") return two_sided(read_conductor(material, ""));
    if (type == "coatedconductor") return read_coated_conductor(material);
    if (type == "dielectric") {
        return builder_.scene.add(DielectricMaterial{.eta = read_index(material, "eta"),
                                                     .roughness = read_roughness(material, "")});
    }
    if (type == "thindielectric") {
        return builder_.scene.add(ThinDielectricMaterial{read_index(material, "eta")});
    }
    if (type != "diffusetransmission") return read_old(material);
    Parameter reflected = textures_.colour(material, "reflectance", splat(0.25F));
    Parameter passed = textures_.colour(material, "transmittance", splat(0.25F));
    const auto scale = float(material.non_negative("scale", 1));
    for (Parameter* part : {&reflected, &passed})
        part->factor = min(part->factor * scale, splat(1));
    return read_translucent(material, reflected, passed);
}

MaterialId MaterialReader::read_translucent(const Statement& material, Parameter reflected,
                                            Parameter passed) {
    const float total = max_component(reflected.factor) + max_component(passed.factor);
    if (is_black(passed.factor)) return two_sided(DiffuseMaterial{reflected});
    const float share = max_component(passed.factor) / total;
    if (total > 1.001F) warn_became(material, "a sheet that gives back no more light than it gets");
    const float most = std::max(total, 1.0F);
    reflected.factor *= 1 / (most * std::max(1 - share, 1e-6F));
    passed.factor *= 1 / (most * share);
    return builder_.scene.add(PbrMaterial{.base_color = reflected,
                                          .specular = uniform(0),
                                          .diffuse_transmission = uniform(share),
                                          .diffuse_transmission_color = passed});
}

MaterialId MaterialReader::read_coated_diffuse(const Statement& material) {
    material.ignore({"maxdepth", "nsamples"});
    // The coat absorbs along a path that is, on average, three times its thickness.
    Parameter base = textures_.reflectance(material, "reflectance", 0.5F);
    base.factor *=
        std::exp(-3 * textures_.baker.mean(textures_.number(material, "thickness", 0.01F)).x);
    return two_sided(
        PlasticMaterial{.eta = read_index(material, "eta"),
                        .diffuse_reflectance = base,
                        .nonlinear = true,
                        .roughness = one_roughness(read_roughness(material, ""), material.place)});
}

ConductorMaterial MaterialReader::read_conductor(const Statement& material,
                                                 const std::string& prefix) {
    ConductorMaterial metal{
        .roughness = read_roughness(material, prefix, material.type == "metal" ? 0.01F : 0)};
    if (material.has("reflectance")) {
        metal.eta = uniform(1);
        metal.k = textures_.baker.bake(
            "k", {textures_.reflectance(material, "reflectance", 0.5F)},
            [](auto in) { return k_for_reflectance(in[0]); }, material.place);
    } else {
        metal.eta = textures_.colour(material, prefix + "eta",
                                     named_spectrum("metal-Cu-eta").value_or(Rgb{}));
        metal.k =
            textures_.colour(material, prefix + "k", named_spectrum("metal-Cu-k").value_or(Rgb{}));
    }
    return metal;
}

/// The coat's own highlight, beside a metal with the colour and the blur that it has through the
/// coat when it is seen squarely.
MaterialId MaterialReader::read_coated_conductor(const Statement& material) {
    warn_became(material, "a blend of two highlights");
    material.ignore({"maxdepth", "nsamples"});
    Baker& baker = textures_.baker;
    const float index = read_index(material, "interface.eta");
    const float coat_share = fresnel_dielectric(1, index).reflectance;
    const float passed =
        std::exp(-2 * baker.mean(textures_.number(material, "thickness", 0.01F)).x);
    const ConductorMaterial bare = read_conductor(material, "conductor.");
    const auto seen_through_coat = [=](auto in) {
        const Rgb once = fresnel_conductor(1, in[0] / index, in[1] / index) * passed;
        return k_for_reflectance(once * (1 - coat_share) / (splat(1) - once * coat_share));
    };
    const std::string formula = "coated " + std::to_string(index) + " " + std::to_string(passed);
    const auto alpha_of = [&](const std::optional<Roughness>& roughness) {
        const auto one = one_roughness(roughness, material.place);
        return one ? one->alpha_u.factor.x : 0;
    };
    const float coat_alpha = alpha_of(read_roughness(material, "interface."));
    const float alpha =
        std::hypot(index * alpha_of(bare.roughness), 0.7F * (index - 1) * coat_alpha);
    const MaterialId metal = two_sided(ConductorMaterial{
        .eta = uniform(1),
        .k = baker.bake(formula, {bare.eta, bare.k}, seen_through_coat, material.place),
        .roughness = ggx(std::min(alpha, 1.0F))});
    const MaterialId coat = two_sided(ConductorMaterial{.roughness = ggx(coat_alpha)});
    return builder_.scene.add(BlendMaterial{metal, coat, uniform(coat_share)});
}

std::optional<Roughness> MaterialReader::read_roughness(const Statement& material,
                                                        const std::string& prefix, float fallback) {
    const bool remaps = material.flag("remaproughness", true);
    const bool is_old =
        is_one_of(material.type, {"metal", "glass", "plastic", "uber", "substrate"});
    const auto to_alpha = [=](auto in) {
        return splat(is_old ? old_alpha_for_roughness(in[0].x) : std::sqrt(in[0].x));
    };
    material.ignore({prefix + "roughness"});
    const auto read_alpha = [&](const std::string& axis) {
        const std::string key = prefix + (material.has(prefix + axis) ? axis : "roughness");
        const Parameter value = textures_.number(material, key, fallback);
        if (!remaps || is_black(value.factor)) return value;
        return textures_.baker.bake(is_old ? "old alpha" : "alpha", {value}, to_alpha,
                                    material.place);
    };
    const Parameter u = read_alpha("uroughness");
    const Parameter v = read_alpha("vroughness");
    if (std::max(u.factor.x, v.factor.x) < 1e-3F) return std::nullopt;
    return Roughness{Distribution::Ggx, textures_.baker.as_number(u, material.place),
                     textures_.baker.as_number(v, material.place)};
}

std::optional<Roughness> MaterialReader::one_roughness(std::optional<Roughness> roughness,
                                                       const Place& place) {
    if (!roughness) return std::nullopt;
    const Parameter& u = roughness->alpha_u;
    const Parameter& v = roughness->alpha_v;
    if (u.texture || v.texture || u.factor != v.factor) {
        builder_.warn(place,
                      "a coated material's textured or anisotropic roughness became its mean");
    }
    return ggx(std::min((textures_.baker.mean(u).x + textures_.baker.mean(v).x) / 2, 2.0F));
}

float MaterialReader::read_index(const Statement& material, std::string_view key, float fallback) {
    const Argument* given = material.find(key);
    if (given != nullptr && given->type != "float") {
        builder_.warn(material.place, "an index of refraction that varies became one number");
    }
    const float index = textures_.baker.mean(textures_.number(material, key, fallback)).x;
    if (index < 0.01F || index > 100) material.fail(key, "must be between 0.01 and 100");
    return index;
}

}  // namespace rekindle::pbrt
