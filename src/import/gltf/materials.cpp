#include "import/gltf/materials.h"

#include "import/gltf/rules.h"

namespace rekindle::gltf {
namespace {

Rgb emitted(Value material) {
    const double strength =
        material.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    const auto channel = [&](int i) {
        return float(std::min(material["emissiveFactor"][i].number(0) * strength, largest_number));
    };
    return {channel(0), channel(1), channel(2)};
}

}  // namespace

Shape MaterialReader::make_shape(Mesh mesh, int material, bool back_to_back) {
    const Value source = document_.get("materials", material);
    const std::array lacks{mesh.uvs.empty(), mesh.second_uvs.empty(), mesh.colours.empty(),
                           mesh.alphas.empty()};
    const auto [entry, is_new] = surfaces_.try_emplace({material, lacks, back_to_back});
    if (is_new) entry->second = read(source, mesh, back_to_back);
    const Surface& surface = entry->second;
    document_.scene().name_material(surface.material, std::string(source["name"].text()));
    return {.geometry = std::move(mesh),
            .material = surface.material,
            .radiance = surface.radiance,
            .emits_both_sides = surface.radiance && source["doubleSided"].flag()};
}

MaterialReader::Surface MaterialReader::read(Value material, const Mesh& mesh, bool back_to_back) {
    SceneDescription& scene = document_.scene();
    MaterialParts parts(document_, material, mesh);
    const MaterialDescription leaf = parts.leaf();
    const auto* pbr = std::get_if<PbrMaterial>(&leaf);
    MaterialId id = scene.add(leaf);
    const Value normal_map = pbr != nullptr ? material["normalTexture"] : Value{};
    if (const auto normals = parts.texture(normal_map, ImagePart::Raw)) {
        id = scene.add(NormalMapMaterial{.inner = id,
                                         .normal = {.texture = normals},
                                         .gltf_scale = float(normal_map["scale"].number(1))});
    }
    const bool solid = pbr != nullptr && pbr->volume;
    if (solid && !scene.lights.empty()) {
        // Only a shadow ray can reach those lights, and it cannot bend.
        document_.warn(
            "solid glass blocks point, spot and directional lights wholly; area lights and the "
            "sky shine through it");
    }
    const bool shows_back = solid || material["doubleSided"].flag() || back_to_back;
    if (!shows_back) id = scene.add(CulledMaterial{id});

    Rgb light = pbr != nullptr ? emitted(material) : Rgb{};
    if (const std::string_view mode = material["alphaMode"].text("OPAQUE"); mode != "OPAQUE") {
        MaskMaterial mask{id, parts.opacity()};
        if (mode == "MASK") mask.cutoff = float(material["alphaCutoff"].number(0.5));
        if (mask.opacity.texture || mask.opacity.factor.x < mask.cutoff.value_or(1)) {
            id = scene.add(mask);
            if (!mask.opacity.texture) {
                light *= mask.cutoff ? 0 : mask.opacity.factor.x;
            } else if (!is_black(light)) {
                document_.warn("emission ignores a texture's alpha, so its holes glow too");
            }
        }
    }

    if (is_black(light)) return {id, std::nullopt};
    const auto pattern = parts.texture(material["emissiveTexture"], ImagePart::Colour);
    // Without its pattern, which is mostly black, the whole shape would glow.
    if (material["emissiveTexture"] && !pattern) return {id, std::nullopt};
    return {id, Parameter{light, pattern}};
}

}  // namespace rekindle::gltf
