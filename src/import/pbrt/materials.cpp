// Names, mixes, holes and relief. The materials themselves are in plain_materials.cpp.
#include "import/pbrt/materials.h"

#include <algorithm>

#include "import/limits.h"

namespace rekindle::pbrt {
namespace {

bool names_a_texture(const Statement& statement) {
    for (const Statement* holder = &statement; holder != nullptr; holder = holder->defaults) {
        if (std::ranges::count(holder->arguments, "texture", &Argument::type) > 0) return true;
    }
    return false;
}

}  // namespace

Surface MaterialReader::read(const ShapeUse& use) {
    static const Statement plain_grey{"Material", "diffuse"};
    const Statement& shape = *use.shape;
    const Surface surface = read(use.material != nullptr ? *use.material : plain_grey);
    return with_holes(surface, textures_.number(shape, "alpha", 1), shape.place);
}

Surface MaterialReader::read_named(const std::string& name, const Statement& user) {
    const Statement* material = document_.materials.find(name, user);
    if (material == nullptr) user.place.fail("no material is named " + in_quotes(name));
    return read(*material);
}

Surface MaterialReader::read(const Statement& material) {
    if (material.keyword == "NamedMaterial") return read_named(material.type, material);
    if (const auto found = read_.find(&material); found != read_.end()) return found->second;

    Surface surface;
    if (is_one_of(material.type, {"interface", "none", ""})) {
        surface = with_holes({builder_.scene.add(DiffuseMaterial{})}, uniform(0), material.place);
    } else if (material.type == "mix") {
        surface = read_mix(material);
    } else {
        surface.material = read_plain(material);
        add_relief(material, surface);
        if (material.type == "uber") {
            surface = with_holes(surface, textures_.number(material, "opacity", 1), material.place);
        }
    }
    surface.needs_uvs |= names_a_texture(material);
    material.warn_of_unused(builder_);
    if (!material.name.empty()) builder_.scene.name_material(surface.material, material.name);
    return read_[&material] = surface;
}

Surface MaterialReader::read_mix(const Statement& material) {
    if (!open_.insert(&material).second) material.fail("materials", "include the mix itself");
    limits::nesting.check(open_.size(), material.place);
    // Version 3's amount is the share of its first material, and version 4's that of its second.
    const Argument* listed = material.find("materials");
    const std::vector<std::string> names =
        material.has("namedmaterial1")
            ? std::vector{material.text("namedmaterial2"), material.text("namedmaterial1")}
            : (listed != nullptr ? listed->words : std::vector<std::string>{});
    if (names.size() != 2) material.fail("materials", "must name two materials");
    const Surface first = read_named(names[0], material);
    const Surface second = read_named(names[1], material);
    open_.erase(&material);
    const Parameter weight =
        textures_.baker.as_number(textures_.number(material, "amount", 0.5F), material.place);
    return {.material = builder_.scene.add(BlendMaterial{first.material, second.material, weight}),
            .is_null = first.is_null && second.is_null,
            .needs_uvs = first.needs_uvs || second.needs_uvs};
}

Surface MaterialReader::with_holes(Surface surface, const Parameter& opacity, const Place& place) {
    if (!opacity.texture && opacity.factor.x >= 0.9999F) return surface;
    const MaskMaterial mask{surface.material, textures_.baker.as_number(opacity, place)};
    return {.material = builder_.scene.add(mask),
            .is_null = surface.is_null || is_black(opacity.factor),
            .needs_uvs = surface.needs_uvs || opacity.texture.has_value()};
}

void MaterialReader::add_relief(const Statement& material, Surface& surface) {
    SceneDescription& scene = builder_.scene;
    // pbrt lets a tilted surface face away from the light without darkening it.
    constexpr NormalCorrections corrections{.use_shadowing_function = false};
    const Parameter height =
        textures_.height(material, material.has("bumpmap") ? "bumpmap" : "displacement");
    if (const auto normals = textures_.normal_map(material)) {
        surface.material = scene.add(NormalMapMaterial{surface.material, *normals, corrections, 1});
        surface.needs_uvs = true;
    } else if (height.texture) {
        surface.material = scene.add(BumpMapMaterial{surface.material, height, corrections});
    }
}

MaterialId MaterialReader::two_sided(const MaterialDescription& side) {
    const MaterialId id = builder_.scene.add(side);
    return builder_.scene.add(TwoSidedMaterial{id, id});
}

void MaterialReader::warn_became(const Statement& material, const std::string& what) {
    builder_.warn(material.place, material.description() + " is approximated by " + what);
}

}  // namespace rekindle::pbrt
