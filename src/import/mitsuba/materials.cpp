#include "import/mitsuba/materials.h"

#include <algorithm>

#include "import/mitsuba/named_materials.h"

namespace rekindle::mitsuba {
namespace {

/// A number, or the name of a medium.
double read_index(const Plugin& plugin, std::string_view name, std::string_view fallback) {
    const Element* property = plugin.take(name);
    if (property != nullptr && property->tag != "string") return plugin.positive(name).value_or(1);
    const std::string_view medium = plugin.text(name).value_or(fallback);
    const auto index = find_index_of_refraction(medium);
    if (!index) {
        plugin.fail(name, "is " + in_quotes(medium) + " but must be a <float> or one of " +
                              index_of_refraction_names());
    }
    return *index;
}

float read_relative_index(const Plugin& plugin, std::string_view interior) {
    const auto eta =
        float(read_index(plugin, "int_ior", interior) / read_index(plugin, "ext_ior", "air"));
    if (!std::isnormal(eta)) plugin.fail("int_ior", "is too far from \"ext_ior\"");
    if (eta == 1 && plugin.type().starts_with("rough")) {
        plugin.fail("int_ior", "must differ from \"ext_ior\"");
    }
    return eta;
}

NormalCorrections read_corrections(const Plugin& plugin) {
    return {plugin.flag("flip_invalid_normals").value_or(true),
            plugin.flag("use_shadowing_function").value_or(true)};
}

/// The one texture of a bump or normal map, whatever its name.
Element& take_map(const Plugin& plugin) {
    Element* map = plugin.has("normalmap") ? plugin.take("normalmap") : plugin.take_one("texture");
    if (map == nullptr) plugin.element().fail(plugin.description() + " needs a <texture>");
    return *map;
}

}  // namespace

MaterialId MaterialReader::read(Element& bsdf) {
    return cache_.get(bsdf, [&] {
        const Plugin plugin(bsdf);
        const MaterialDescription material = describe(plugin);
        if (transmits(plugin)) transmitting_.insert(&bsdf);
        const MaterialId id = scene_.add(material);
        scene_.name_material(id, std::string(bsdf.get("id")));
        return id;
    });
}

MaterialId MaterialReader::fallback(bool emits) {
    if (!fallbacks_.contains(emits)) {
        fallbacks_[emits] = scene_.add(DiffuseMaterial{uniform(emits ? 0 : 0.5F)});
    }
    return fallbacks_[emits];
}

MaterialDescription MaterialReader::describe(const Plugin& plugin) {
    const std::string_view type = plugin.type();
    if (type == "diffuse") {
        const bool old_name = plugin.element().legacy && plugin.has("diffuse_reflectance");
        return DiffuseMaterial{textures_.read(plugin,
                                              old_name ? "diffuse_reflectance" : "reflectance",
                                              Role::Reflectance, uniform(0.5F))};
    }
    if (type == "conductor" || type == "roughconductor") return read_conductor(plugin);
    if (type == "dielectric" || type == "roughdielectric") return read_dielectric(plugin);
    if (type == "thindielectric") {
        const DielectricMaterial thick = read_dielectric(plugin);
        return ThinDielectricMaterial{thick.eta, thick.specular_reflectance,
                                      thick.specular_transmittance};
    }
    if (type == "plastic" || type == "roughplastic") return read_plastic(plugin);
    if (type == "principled") return read_principled(plugin);
    if (type == "principledthin") return read_thin_sheet(plugin);
    if (type == "twosided") return read_two_sided(plugin);
    if (type == "mask") {
        return MaskMaterial{read_nested(plugin, 1, 1)[0],
                            textures_.read(plugin, "opacity", Role::Number, uniform(0.5F))};
    }
    if (type == "null") return MaskMaterial{fallback(true), uniform(0)};
    if (type == "bumpmap" || type == "bump") return read_bump_map(plugin);
    if (type == "normalmap") return read_normal_map(plugin);
    if (type == "blendbsdf") return read_blend(plugin);
    if (const auto material = describe_old(plugin)) return *material;
    plugin.fail_unsupported(
        "diffuse, conductor, roughconductor, dielectric, roughdielectric, thindielectric, plastic, "
        "roughplastic, principled, principledthin, twosided, mask, null, bumpmap, normalmap and "
        "blendbsdf");
}

ConductorMaterial MaterialReader::read_conductor(const Plugin& plugin) {
    ConductorMaterial material;
    const std::string_view name = plugin.text("material").value_or("none");
    if (lower_case(name) != "none") {
        // In the 0.5 dialect, eta and k override the named metal's.
        if (!plugin.element().legacy) plugin.allow_only_one("material", "eta");
        const auto metal = find_metal(name);
        if (!metal) {
            plugin.fail("material",
                        "is " + in_quotes(name) + " but must be none or one of " + metal_names());
        }
        material.eta = {metal->eta};
        material.k = {metal->k};
    }
    material.eta = textures_.read(plugin, "eta", Role::Coefficient, material.eta);
    material.k = textures_.read(plugin, "k", Role::Coefficient, material.k);
    if (plugin.element().legacy && plugin.has("ext_eta")) {
        const auto exterior = float(read_index(plugin, "ext_eta", "air"));
        material.eta.factor *= 1 / exterior;
        material.k.factor *= 1 / exterior;
    }
    material.specular_reflectance =
        textures_.read(plugin, "specular_reflectance", Role::Reflectance);
    material.roughness = read_roughness(plugin);
    return material;
}

DielectricMaterial MaterialReader::read_dielectric(const Plugin& plugin) {
    return {read_relative_index(plugin, "bk7"),
            textures_.read(plugin, "specular_reflectance", Role::Reflectance),
            textures_.read(plugin, "specular_transmittance", Role::Reflectance),
            read_roughness(plugin)};
}

PlasticMaterial MaterialReader::read_plastic(const Plugin& plugin, std::string_view coat) {
    const PlasticMaterial material{
        read_relative_index(plugin, coat),
        textures_.read(plugin, "diffuse_reflectance", Role::Reflectance, uniform(0.5F)),
        textures_.read(plugin, "specular_reflectance", Role::Reflectance),
        plugin.flag("nonlinear").value_or(false), read_roughness(plugin)};
    if (const auto& rough = material.roughness) {
        if (rough->alpha_u.texture || rough->alpha_v.texture ||
            rough->alpha_u.factor != rough->alpha_v.factor) {
            plugin.fail("alpha", "must be one number: neither a texture nor anisotropic");
        }
    }
    return material;
}

PrincipledMaterial MaterialReader::read_principled(const Plugin& plugin) {
    plugin.ignore({"main_specular_sampling_rate", "clearcoat_sampling_rate",
                   "diffuse_reflectance_sampling_rate"});
    const auto number = [&](std::string_view name, float fallback = 0) {
        return textures_.read(plugin, name, Role::Number, uniform(fallback));
    };
    PrincipledMaterial material{
        .base_color = textures_.read(plugin, "base_color", Role::Reflectance, uniform(0.5F)),
        .roughness = number("roughness", 0.5F),
        .metallic = number("metallic"),
        .spec_trans = number("spec_trans"),
        .anisotropic = number("anisotropic"),
        .spec_tint = number("spec_tint"),
        .sheen = number("sheen"),
        .sheen_tint = number("sheen_tint"),
        .flatness = number("flatness"),
        .clearcoat = number("clearcoat"),
        .clearcoat_gloss = number("clearcoat_gloss")};
    const bool is_glass = !is_black(material.spec_trans.factor);
    if (is_glass) transmitting_.insert(&plugin.element());

    // `specular` is the reflectance head on, in units of 8%.
    plugin.allow_only_one("eta", "specular");
    double specular = plugin.non_negative("specular").value_or(0.5);
    if (specular == 0 && is_glass) specular = 1e-3;
    if (specular > 12) plugin.fail("specular", "must be at most 12");
    const double eta = plugin.positive("eta").value_or(2 / (1 - std::sqrt(0.08 * specular)) - 1);
    if (eta < 0.01 || eta > 100) plugin.fail("eta", "must be from 0.01 to 100");
    material.eta = float(eta);
    return material;
}

PrincipledThinMaterial MaterialReader::read_thin_sheet(const Plugin& plugin) {
    plugin.ignore({"specular_reflectance_sampling_rate", "specular_transmittance_sampling_rate",
                   "diffuse_reflectance_sampling_rate", "diffuse_transmittance_sampling_rate"});
    const auto number = [&](std::string_view name, float fallback = 0) {
        return textures_.read(plugin, name, Role::Number, uniform(fallback));
    };
    const double eta = plugin.positive("eta").value_or(1.5);
    if (eta < 1 || eta > 100) plugin.fail("eta", "must be from 1 to 100");
    return {.base_color = textures_.read(plugin, "base_color", Role::Reflectance, uniform(0.5F)),
            .roughness = number("roughness", 0.5F),
            .spec_trans = number("spec_trans"),
            .diff_trans = number("diff_trans"),
            .eta = float(eta),
            .anisotropic = number("anisotropic"),
            .spec_tint = number("spec_tint"),
            .sheen = number("sheen"),
            .sheen_tint = number("sheen_tint"),
            .flatness = number("flatness")};
}

TwoSidedMaterial MaterialReader::read_two_sided(const Plugin& plugin) {
    const std::vector<MaterialId> sides = read_nested(plugin, 1, 2);
    if (!plugin.flag("allow_transmission").value_or(false) && transmits(plugin)) {
        plugin.element().fail(
            "twosided cannot hold a material that lets light through, unless it has "
            "\"allow_transmission\"");
    }
    return {sides.front(), sides.back()};
}

BumpMapMaterial MaterialReader::read_bump_map(const Plugin& plugin) {
    Parameter height = textures_.read(take_map(plugin), Role::Number, uniform(0));
    height.factor *= float(plugin.number("scale").value_or(1));
    return {read_nested(plugin, 1, 1)[0], height, read_corrections(plugin)};
}

NormalMapMaterial MaterialReader::read_normal_map(const Plugin& plugin) {
    const Parameter flat{{0.5F, 0.5F, 1}};
    return {read_nested(plugin, 1, 1)[0], textures_.read(take_map(plugin), Role::Coefficient, flat),
            read_corrections(plugin)};
}

BlendMaterial MaterialReader::read_blend(const Plugin& plugin) {
    const std::vector<MaterialId> parts = read_nested(plugin, 2, 2);
    return {parts[0], parts[1], textures_.read(plugin, "weight", Role::Number, uniform(0.5F))};
}

std::optional<Roughness> MaterialReader::read_roughness(const Plugin& plugin) {
    if (!plugin.type().starts_with("rough")) return std::nullopt;
    return read_alphas(plugin);
}

Roughness MaterialReader::read_alphas(const Plugin& plugin) {
    plugin.ignore({"sample_visible"});
    plugin.allow_only_one("alpha", "alpha_u");
    if (plugin.has("alpha_u") != plugin.has("alpha_v")) {
        plugin.fail(plugin.has("alpha_u") ? "alpha_v" : "alpha_u", "is missing");
    }
    const Parameter alpha = textures_.read(plugin, "alpha", Role::Number, uniform(0.1F));
    const size_t distribution = plugin.choice("distribution", {"beckmann", "ggx", "phong", "as"});
    if (distribution > 1) builder_.warn(plugin.element().place(), "Phong facets became Beckmann's");
    const bool ggx = distribution == 1;
    return Roughness{ggx ? Distribution::Ggx : Distribution::Beckmann,
                     textures_.read(plugin, "alpha_u", Role::Number, alpha),
                     textures_.read(plugin, "alpha_v", Role::Number, alpha)};
}

std::vector<MaterialId> MaterialReader::read_nested(const Plugin& plugin, size_t least,
                                                    size_t most) {
    std::vector<MaterialId> materials;
    for (Element* bsdf : plugin.take_all("bsdf")) materials.push_back(read(*bsdf));
    if (materials.size() < least || materials.size() > most) {
        plugin.element().fail(plugin.description() + " needs " + std::to_string(least) +
                              (least == most ? "" : " or " + std::to_string(most)) +
                              " nested <bsdf>, not " + std::to_string(materials.size()));
    }
    return materials;
}

bool MaterialReader::transmits(const Plugin& plugin) const {
    return plugin.type().ends_with("dielectric") ||
           is_one_of(plugin.type(), {"mask", "null", "principledthin"}) ||
           std::ranges::any_of(plugin.element().children, [&](Element* child) {
               return transmitting_.contains(&child->resolved());
           });
}

}  // namespace rekindle::mitsuba
