#include "import/gltf/materials.h"

#include "import/gltf/rules.h"

namespace rekindle::gltf {
namespace {

enum Slot : uint8_t { BaseColour, Emission, MetallicRoughness, Normal, Transmission, SlotCount };

using TextureUses = std::array<TextureUse, SlotCount>;

TextureUses textures_of(const tinygltf::Material& material) {
    const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
    return {TextureUse::of(pbr.baseColorTexture), TextureUse::of(material.emissiveTexture),
            TextureUse::of(pbr.metallicRoughnessTexture), TextureUse::of(material.normalTexture),
            TextureUse::in(extension(material.extensions, "KHR_materials_transmission"),
                           "transmissionTexture")};
}

/// A shape has one set of texture coordinates, so textures that want another are dropped.
TextureUses usable_textures(const Document& document, const tinygltf::Material& material,
                            std::optional<int> uv_set, bool has_uvs) {
    TextureUses uses = textures_of(material);
    for (TextureUse& use : uses) {
        if (use.texture < 0 || (has_uvs && use.uv_set == uv_set)) continue;
        document.warn(has_uvs ? "textures on a material's second set of coordinates were ignored"
                              : "textures on primitives without their coordinates were ignored");
        use = {};
    }
    return uses;
}

double setting(const tinygltf::Material& material, const std::string& name, const std::string& key,
               double fallback) {
    return number_or(extension(material.extensions, "KHR_materials_" + name), key, fallback);
}

/// An index of 0 stands for an infinite one. At exactly 1 there would be no surface to be rough.
float index_of_refraction(const tinygltf::Material& material) {
    const double ior = setting(material, "ior", "ior", 1.5);
    return ior == 0 ? 100 : float(std::max(ior, 1.001));
}

Rgb emitted(const tinygltf::Material& material) {
    if (material.emissiveFactor.empty()) return splat(0);
    const double strength = setting(material, "emissive_strength", "emissiveStrength", 1);
    const auto channel = [&](int i) {
        return float(std::min(material.emissiveFactor[i] * strength, largest_number));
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

const tinygltf::Material& MaterialReader::source(int material) const {
    static const tinygltf::Material fallback;
    return material >= 0 ? document_.model().materials[material] : fallback;
}

std::optional<int> MaterialReader::uv_set(int material) const {
    for (const TextureUse& use : textures_of(source(material))) {
        if (use.texture >= 0) return use.uv_set;
    }
    return std::nullopt;
}

Shape MaterialReader::dress(Mesh mesh, int material, VertexData data) {
    const auto [entry, is_new] =
        surfaces_.try_emplace({material, data.has_uvs, data.has_colours, data.has_twins});
    if (is_new) entry->second = read(material, data);
    const Surface& surface = entry->second;
    if (data.has_alpha && source(material).alphaMode != "OPAQUE") {
        document_.warn("the alpha of vertex colours was ignored");
    }
    if (surface.radiance && source(material).doubleSided && is_open(mesh)) {
        document_.warn("double-sided materials emit light from their fronts only");
    }
    return {std::move(mesh), surface.material, surface.radiance};
}

MaterialReader::Surface MaterialReader::read(int material, VertexData data) {
    SceneDescription& scene = document_.scene();
    const tinygltf::Material& gltf = source(material);
    const tinygltf::PbrMetallicRoughness& pbr = gltf.pbrMetallicRoughness;
    const TextureUses uses = usable_textures(document_, gltf, uv_set(material), data.has_uvs);
    const auto scalar = [&](double factor, Slot slot, TextureChannel channel) -> Parameter {
        if (factor == 0) return uniform(0);
        return {splat(share(factor)), textures_.read(uses[slot], ImagePart::Raw, channel)};
    };

    const std::vector<double>& base = pbr.baseColorFactor;
    Parameter colour{{share(base[0]), share(base[1]), share(base[2])},
                     textures_.read(uses[BaseColour], ImagePart::Colour)};
    if (data.has_colours) colour = {.texture = scene.add(VertexColourTexture{colour})};

    const double transmission = setting(gltf, "transmission", "transmissionFactor", 0);
    const bool solid = transmission > 0 && setting(gltf, "volume", "thicknessFactor", 0) > 0;
    if (solid && setting(gltf, "volume", "attenuationDistance", 0) > 0) {
        document_.warn("the attenuation of KHR_materials_volume was ignored");
    }
    MaterialId id = 0;
    if (gltf.extensions.contains("KHR_materials_unlit")) {
        document_.warn("unlit materials were made diffuse, so light and shadow fall on them");
        id = scene.add(DiffuseMaterial{colour});
    } else {
        id = scene.add(PrincipledMaterial{
            .base_color = colour,
            .roughness = scalar(pbr.roughnessFactor, MetallicRoughness, TextureChannel::Green),
            .metallic = scalar(pbr.metallicFactor, MetallicRoughness, TextureChannel::Blue),
            .spec_trans = scalar(transmission, Transmission, TextureChannel::Red),
            .eta = index_of_refraction(gltf),
            .thin_walled = transmission > 0 && !solid});
    }
    if (const auto normals = textures_.read(uses[Normal], ImagePart::Raw)) {
        id = scene.add(NormalMapMaterial{.inner = id,
                                         .normal = {.texture = normals},
                                         .gltf_scale = float(gltf.normalTexture.scale)});
    }
    if (transmission > 0) {
        warn_of_solid_shadows();
    } else {
        id = scene.add(TwoSidedMaterial{id, id});
    }
    if (!solid && !gltf.doubleSided && !data.has_twins) id = scene.add(CulledMaterial{id});
    Rgb light = emitted(gltf);
    if (gltf.alphaMode != "OPAQUE") {
        MaskMaterial mask{
            id, {splat(share(base[3])), textures_.read(uses[BaseColour], ImagePart::Alpha)}};
        if (gltf.alphaMode == "MASK") mask.cutoff = float(gltf.alphaCutoff);
        if (mask.opacity.texture || base[3] < mask.cutoff.value_or(1)) {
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
    if (gltf.emissiveTexture.index >= 0 && !pattern) return {id, std::nullopt};
    return {id, Parameter{light, pattern}};
}

/// Light that only passes through a surface has no shadow ray, and no other ray can hit these
/// lights.
void MaterialReader::warn_of_solid_shadows() const {
    if (document_.scene().lights.empty()) return;
    document_.warn(
        "transparent, cut-out and glass surfaces block point, spot and directional "
        "lights wholly; area lights and the sky shine through them");
}

float MaterialReader::share(double value) const {
    if (value > 1.001) document_.warn("material factors above 1 were taken as 1");
    return float(std::min(value, 1.0));
}

}  // namespace rekindle::gltf
