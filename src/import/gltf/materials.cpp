#include "import/gltf/materials.h"

#include "import/gltf/rules.h"

namespace rekindle::gltf {
namespace {

enum Slot : uint8_t { BaseColour, Emission, MetallicRoughness, Normal, Transmission, SlotCount };

using TextureUses = std::array<TextureUse, SlotCount>;

TextureUses textures_of(Value material) {
    const Value pbr = material["pbrMetallicRoughness"];
    return {
        TextureUse::of(pbr["baseColorTexture"]), TextureUse::of(material["emissiveTexture"]),
        TextureUse::of(pbr["metallicRoughnessTexture"]), TextureUse::of(material["normalTexture"]),
        TextureUse::of(material.extension("KHR_materials_transmission")["transmissionTexture"])};
}

bool is_opaque(Value material) { return material["alphaMode"].text("OPAQUE") == "OPAQUE"; }

/// A shape has one set of texture coordinates, so textures that want another are dropped.
TextureUses usable_textures(const Document& document, Value material, std::optional<int> uv_set,
                            bool has_uvs) {
    TextureUses uses = textures_of(material);
    for (TextureUse& use : uses) {
        if (use.texture == none || (has_uvs && use.uv_set == uv_set)) continue;
        document.warn(has_uvs ? "textures on a material's second set of coordinates were ignored"
                              : "textures on primitives without their coordinates were ignored");
        use = {};
    }
    return uses;
}

/// An index of 0 stands for an infinite one. At exactly 1 there would be no surface to be rough.
float index_of_refraction(Value material) {
    const double ior = material.extension("KHR_materials_ior")["ior"].number(1.5);
    return ior == 0 ? 100 : float(std::max(ior, 1.001));
}

Rgb emitted(Value material) {
    const double strength =
        material.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    const auto channel = [&](int i) {
        return float(std::min(material["emissiveFactor"][i].number(0) * strength, largest_number));
    };
    return {channel(0), channel(1), channel(2)};
}

/// The areas of a closed surface cancel, when each counts along its normal.
bool is_open(const Mesh& mesh) {
    Vec3d sum;
    double total = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3d corner = mesh.positions[a];
        const Vec3d area = cross(mesh.positions[b] - corner, mesh.positions[c] - corner);
        sum = sum + area;
        total += length(area);
    }
    return length(sum) > 1e-4 * total;
}

}  // namespace

std::optional<int> MaterialReader::uv_set(int material) const {
    for (const TextureUse& use : textures_of(document_.get("materials", material))) {
        if (use.texture != none) return use.uv_set;
    }
    return std::nullopt;
}

Shape MaterialReader::make_shape(Mesh mesh, int material, VertexData data) {
    const auto [entry, is_new] =
        surfaces_.try_emplace({material, data.has_uvs, data.has_colours, data.back_to_back});
    if (is_new) entry->second = read(material, data);
    const Surface& surface = entry->second;
    const Value source = document_.get("materials", material);
    document_.scene().name_material(surface.material, std::string(source["name"].text()));
    if (data.has_alpha && !is_opaque(source)) {
        document_.warn("the alpha of vertex colours was ignored");
    }
    if (surface.radiance && source["doubleSided"].flag() && is_open(mesh)) {
        document_.warn("double-sided materials emit light from their fronts only");
    }
    return {std::move(mesh), surface.material, surface.radiance};
}

MaterialReader::Surface MaterialReader::read(int material, VertexData data) {
    SceneDescription& scene = document_.scene();
    const Value gltf = document_.get("materials", material);
    const Value pbr = gltf["pbrMetallicRoughness"];
    const TextureUses uses = usable_textures(document_, gltf, uv_set(material), data.has_uvs);
    const auto scalar = [&](double factor, Slot slot, TextureChannel channel) -> Parameter {
        if (factor == 0) return uniform(0);
        return {splat(at_most_one(factor)), textures_.read(uses[slot], ImagePart::Raw, channel)};
    };

    const auto base = [&](int channel) { return pbr["baseColorFactor"][channel].number(1); };
    Parameter colour{{at_most_one(base(0)), at_most_one(base(1)), at_most_one(base(2))},
                     textures_.read(uses[BaseColour], ImagePart::Colour)};
    if (data.has_colours) colour = {.texture = scene.add(VertexColourTexture{colour})};

    const double transmission =
        gltf.extension("KHR_materials_transmission")["transmissionFactor"].number(0);
    const Value volume = gltf.extension("KHR_materials_volume");
    const bool solid = transmission > 0 && volume["thicknessFactor"].number(0) > 0;
    if (solid && volume["attenuationDistance"].number(0) > 0) {
        document_.warn("the attenuation of KHR_materials_volume was ignored");
    }
    MaterialId id = 0;
    if (gltf.extension("KHR_materials_unlit")) {
        document_.warn("unlit materials were made diffuse, so light and shadow fall on them");
        id = scene.add(DiffuseMaterial{colour});
    } else {
        id = scene.add(PrincipledMaterial{
            .base_color = colour,
            .roughness =
                scalar(pbr["roughnessFactor"].number(1), MetallicRoughness, TextureChannel::Green),
            .metallic =
                scalar(pbr["metallicFactor"].number(1), MetallicRoughness, TextureChannel::Blue),
            .spec_trans = scalar(transmission, Transmission, TextureChannel::Red),
            .eta = index_of_refraction(gltf),
            .thin_walled = transmission > 0 && !solid});
    }
    if (const auto normals = textures_.read(uses[Normal], ImagePart::Raw)) {
        id = scene.add(
            NormalMapMaterial{.inner = id,
                              .normal = {.texture = normals},
                              .gltf_scale = float(gltf["normalTexture"]["scale"].number(1))});
    }
    if (transmission > 0) {
        warn_of_solid_shadows();
    } else {
        id = scene.add(TwoSidedMaterial{id, id});
    }
    const bool shows_back = solid || gltf["doubleSided"].flag() || data.back_to_back;
    if (!shows_back) id = scene.add(CulledMaterial{id});
    Rgb light = emitted(gltf);
    if (!is_opaque(gltf)) {
        MaskMaterial mask{
            id, {splat(at_most_one(base(3))), textures_.read(uses[BaseColour], ImagePart::Alpha)}};
        if (gltf["alphaMode"].text() == "MASK")
            mask.cutoff = float(gltf["alphaCutoff"].number(0.5));
        if (mask.opacity.texture || base(3) < mask.cutoff.value_or(1)) {
            id = scene.add(mask);
            warn_of_solid_shadows();
            if (!mask.opacity.texture) {
                light *= mask.cutoff ? 0 : mask.opacity.factor.x;
            } else if (!is_black(light)) {
                document_.warn("emission ignores a texture's alpha, so its holes glow too");
            }
        }
    }

    if (is_black(light)) return {id, std::nullopt};
    const auto pattern = textures_.read(uses[Emission], ImagePart::Colour);
    // Without its pattern, which is mostly black, the whole shape would glow.
    if (gltf["emissiveTexture"] && !pattern) return {id, std::nullopt};
    return {id, Parameter{light, pattern}};
}

/// Any surface stops a shadow ray, and shadow rays are the only way to reach a point, spot or
/// directional light.
void MaterialReader::warn_of_solid_shadows() const {
    if (document_.scene().lights.empty()) return;
    document_.warn(
        "transparent, cut-out and glass surfaces block point, spot and directional "
        "lights wholly; area lights and the sky shine through them");
}

float MaterialReader::at_most_one(double value) const {
    if (value > 1.001) document_.warn("material factors above 1 were taken as 1");
    return float(std::min(value, 1.0));
}

}  // namespace rekindle::gltf
