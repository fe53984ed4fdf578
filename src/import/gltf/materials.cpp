#include "import/gltf/materials.h"

#include <algorithm>

#include "import/gltf/rules.h"
#include "import/text.h"
#include "rekindle/error.h"

namespace rekindle::gltf {
namespace {

constexpr int most_named_variants = 20;

Rgb emitted(Value material) {
    const double strength =
        material.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    const auto channel = [&](int i) {
        return float(std::min(material["emissiveFactor"][i].number(0) * strength, largest_number));
    };
    return {channel(0), channel(1), channel(2)};
}

}  // namespace

int find_variant(const Document& document, const std::optional<std::string>& wanted) {
    if (!wanted) return none;
    const Value variants = document.root().extension("KHR_materials_variants")["variants"];
    int numbered = none;
    std::string names;
    for (int i = 0; i < variants.size(); ++i) {
        const std::string_view name = variants[i]["name"].text();
        if (name == *wanted) return i;
        if (std::to_string(i) == *wanted) numbered = i;
        if (i <= most_named_variants)
            names += (i > 0 ? ", " : "") + (i < most_named_variants ? in_quotes(name) : "…");
    }
    if (numbered != none) return numbered;
    throw OptionError("`variant`: " + document.place().file.string() + " has no variant " +
                      in_quotes(*wanted) + "; it has " + (names.empty() ? "none" : names));
}

int MaterialReader::material_of(Value primitive) const {
    for (const Value mapping :
         primitive.extension("KHR_materials_variants")["mappings"].entries()) {
        if (std::ranges::count(mapping["variants"].indices(), variant_) > 0) {
            return mapping["material"].index();
        }
    }
    return primitive["material"].index();
}

Shape MaterialReader::make_shape(Mesh mesh, int material) {
    const Value source = document_.get("materials", material);
    const std::array lacks{mesh.uvs.empty(), mesh.second_uvs.empty(), mesh.colours.empty(),
                           mesh.alphas.empty()};
    const auto [entry, is_new] = surfaces_.try_emplace({material, lacks});
    if (is_new) entry->second = read(source, mesh);
    const Surface& surface = entry->second;
    document_.scene().name_material(surface.material, std::string(source["name"].text()));
    return {.geometry = std::move(mesh),
            .material = surface.material,
            .radiance = surface.radiance,
            .emits_both_sides = surface.radiance && source["doubleSided"].flag()};
}

MaterialReader::Surface MaterialReader::read(Value material, const Mesh& mesh) {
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
    const bool shows_back = solid || material["doubleSided"].flag();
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
