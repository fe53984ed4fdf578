#include "import/gltf/pbr_material.h"

#include <algorithm>

#include "import/gltf/rules.h"

namespace rekindle::gltf {
namespace {

/// Each extension that has textures, without its prefix, and their names.
constexpr std::pair<std::string_view, std::string_view> extension_textures[]{
    {"pbrSpecularGlossiness", "diffuseTexture"},
    {"pbrSpecularGlossiness", "specularGlossinessTexture"},
    {"transmission", "transmissionTexture"},
    {"specular", "specularTexture"},
    {"specular", "specularColorTexture"},
    {"diffuse_transmission", "diffuseTransmissionTexture"},
    {"diffuse_transmission", "diffuseTransmissionColorTexture"},
    {"clearcoat", "clearcoatTexture"},
    {"clearcoat", "clearcoatRoughnessTexture"},
    {"clearcoat", "clearcoatNormalTexture"},
    {"sheen", "sheenColorTexture"},
    {"sheen", "sheenRoughnessTexture"},
    {"anisotropy", "anisotropyTexture"},
    {"iridescence", "iridescenceTexture"},
    {"iridescence", "iridescenceThicknessTexture"}};

Value material_extension(Value material, std::string_view name) {
    return material.extension("KHR_materials_" + std::string(name));
}

}  // namespace

std::vector<int> uv_sets_of(Value material) {
    std::vector<int> sets;
    const auto note = [&](Value reference) {
        const int set = TextureUse::of(reference).uv_set;
        if (reference && sets.size() < 2 && std::ranges::count(sets, set) == 0) sets.push_back(set);
    };
    note(material["normalTexture"]);
    note(material["pbrMetallicRoughness"]["baseColorTexture"]);
    note(material["pbrMetallicRoughness"]["metallicRoughnessTexture"]);
    note(material["emissiveTexture"]);
    for (const auto& [extension, name] : extension_textures) {
        note(material_extension(material, extension)[name]);
    }
    return sets;
}

bool needs_tangents(Value material) {
    return material["normalTexture"] || material_extension(material, "anisotropy") ||
           material_extension(material, "clearcoat")["clearcoatNormalTexture"];
}

MaterialParts::MaterialParts(Document& document, Value material, const Mesh& mesh)
    : document_(document),
      textures_(document),
      material_(material),
      mesh_(mesh),
      uv_sets_(uv_sets_of(material)) {}

MaterialDescription MaterialParts::leaf() {
    const auto [factor, reference] = base();
    Parameter base_colour = colour(factor, 1, reference);
    if (!mesh_.colours.empty()) {
        base_colour = {.texture = document_.scene().add(VertexColourTexture{base_colour})};
    }
    if (extension("unlit")) return UnlitMaterial{base_colour};

    PbrMaterial pbr{.base_color = base_colour};
    if (extension("pbrSpecularGlossiness")) {
        read_specular_glossiness(pbr);
    } else {
        read_metallic_roughness(pbr);
    }
    read_transmission(pbr);
    read_layers(pbr);
    return pbr;
}

Parameter MaterialParts::opacity() {
    const auto [factor, reference] = base();
    const Parameter alpha = alpha_share(factor[3], reference);
    if (mesh_.alphas.empty()) return alpha;
    return {.texture = document_.scene().add(VertexAlphaTexture{alpha})};
}

std::optional<TextureId> MaterialParts::texture(Value reference, ImagePart part,
                                                TextureChannel channel) {
    if (!reference) return std::nullopt;
    const TextureUse use = TextureUse::of(reference);
    const bool second = use.uv_set != uv_sets_.front();
    if (second && use.uv_set != uv_sets_.back()) {
        document_.warn("textures on a material's third set of coordinates were ignored");
        return std::nullopt;
    }
    if ((second ? mesh_.second_uvs : mesh_.uvs).empty()) {
        document_.warn("textures on primitives without their coordinates were ignored");
        return std::nullopt;
    }
    const std::optional<TextureId> id = textures_.read(use, part, channel);
    if (id) std::get<BitmapTexture>(document_.scene().textures[*id]).second_uvs = second;
    return id;
}

Value MaterialParts::extension(std::string_view name) const {
    return material_extension(material_, name);
}

std::pair<Value, Value> MaterialParts::base() const {
    if (const Value older = extension("pbrSpecularGlossiness")) {
        return {older["diffuseFactor"], older["diffuseTexture"]};
    }
    const Value pbr = material_["pbrMetallicRoughness"];
    return {pbr["baseColorFactor"], pbr["baseColorTexture"]};
}

float MaterialParts::at_most_one(double value) const {
    if (value > 1.001) document_.warn("material factors above 1 were taken as 1");
    return float(std::min(value, 1.0));
}

Parameter MaterialParts::share(Value factor, double fallback, Value reference,
                               TextureChannel channel) {
    const float value = at_most_one(factor.number(fallback));
    if (value == 0) return uniform(0);
    return {splat(value), texture(reference, ImagePart::Raw, channel)};
}

Parameter MaterialParts::alpha_share(Value factor, Value reference) {
    return {splat(at_most_one(factor.number(1))), texture(reference, ImagePart::Alpha)};
}

Parameter MaterialParts::colour(Value factor, double fallback, Value reference) {
    const auto channel = [&](int i) { return at_most_one(factor[i].number(fallback)); };
    return {{channel(0), channel(1), channel(2)}, texture(reference, ImagePart::Colour)};
}

void MaterialParts::read_metallic_roughness(PbrMaterial& pbr) {
    using enum TextureChannel;
    const Value core = material_["pbrMetallicRoughness"];
    pbr.metallic = share(core["metallicFactor"], 1, core["metallicRoughnessTexture"], Blue);
    pbr.roughness = share(core["roughnessFactor"], 1, core["metallicRoughnessTexture"], Green);

    pbr.ior = float(std::min(extension("ior")["ior"].number(1.5), largest_number));
    if (pbr.ior > 0 && pbr.ior < 1) {
        document_.warn("an index of refraction below 1 was taken as 1");
        pbr.ior = 1;
    }
    const Value specular = extension("specular");
    pbr.specular = alpha_share(specular["specularFactor"], specular["specularTexture"]);
    // This colour may exceed 1, to raise the reflectance that the index gives.
    const auto tint = [&](int i) { return float(specular["specularColorFactor"][i].number(1)); };
    pbr.specular_color = {{tint(0), tint(1), tint(2)},
                          texture(specular["specularColorTexture"], ImagePart::Colour)};
}

/// Under an infinite index, the specular colour is itself the reflectance head on.
void MaterialParts::read_specular_glossiness(PbrMaterial& pbr) {
    const Value older = extension("pbrSpecularGlossiness");
    pbr.ior = 0;
    pbr.specular_color = colour(older["specularFactor"], 1, older["specularGlossinessTexture"]);
    const Parameter gloss =
        alpha_share(older["glossinessFactor"], older["specularGlossinessTexture"]);
    pbr.roughness = uniform(gloss.texture ? 1 : 1 - gloss.factor.x);
    if (gloss.texture) pbr.glossiness = gloss;
}

void MaterialParts::read_transmission(PbrMaterial& pbr) {
    const Value glass = extension("transmission");
    pbr.transmission =
        share(glass["transmissionFactor"], 0, glass["transmissionTexture"], TextureChannel::Red);
    if (const Value paper = extension("diffuse_transmission"); paper["diffuseTransmissionFactor"]) {
        pbr.diffuse_transmission =
            alpha_share(paper["diffuseTransmissionFactor"], paper["diffuseTransmissionTexture"]);
        pbr.diffuse_transmission_color = colour(paper["diffuseTransmissionColorFactor"], 1,
                                                paper["diffuseTransmissionColorTexture"]);
    }
    // Rays measure the true thickness, so the stated one says only that there is a solid.
    const Value volume = extension("volume");
    if (is_black(pbr.transmission.factor) || volume["thicknessFactor"].number(0) == 0) return;
    pbr.volume = PbrVolume{};
    if (const double distance = volume["attenuationDistance"].number(0); distance > 0) {
        pbr.volume = {colour(volume["attenuationColor"], 1, {}).factor,
                      float(std::clamp(distance, 1 / largest_number, largest_number))};
    }
}

void MaterialParts::read_layers(PbrMaterial& pbr) {
    using enum TextureChannel;
    const auto raw_map = [&](Value reference) -> std::optional<Parameter> {
        const std::optional<TextureId> id = texture(reference, ImagePart::Raw);
        return id ? std::optional(Parameter{.texture = id}) : std::nullopt;
    };
    if (const Value coat = extension("clearcoat"); coat["clearcoatFactor"].number(0) > 0) {
        pbr.clearcoat = {
            share(coat["clearcoatFactor"], 0, coat["clearcoatTexture"], Red),
            share(coat["clearcoatRoughnessFactor"], 0, coat["clearcoatRoughnessTexture"], Green),
            raw_map(coat["clearcoatNormalTexture"]),
            float(coat["clearcoatNormalTexture"]["scale"].number(1))};
    }
    if (const Value sheen = extension("sheen")) {
        pbr.sheen.color = colour(sheen["sheenColorFactor"], 0, sheen["sheenColorTexture"]);
        if (const Value roughness = sheen["sheenRoughnessFactor"]) {
            pbr.sheen.roughness = alpha_share(roughness, sheen["sheenRoughnessTexture"]);
        }
    }
    if (const Value grain = extension("anisotropy")) {
        pbr.anisotropy = {at_most_one(grain["anisotropyStrength"].number(0)),
                          float(grain["anisotropyRotation"].number(0)),
                          raw_map(grain["anisotropyTexture"])};
    }
    if (const Value film = extension("iridescence")) {
        pbr.iridescence = {share(film["iridescenceFactor"], 0, film["iridescenceTexture"], Red),
                           float(film["iridescenceIor"].number(1.3)),
                           share({}, 1, film["iridescenceThicknessTexture"], Green),
                           float(film["iridescenceThicknessMinimum"].number(100)),
                           float(film["iridescenceThicknessMaximum"].number(400))};
    }
}

}  // namespace rekindle::gltf
