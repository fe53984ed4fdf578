// Editing a scene's materials and textures.
#include <algorithm>
#include <set>

#include "scene/fields.h"
#include "scene/scene_state.h"
#include "scene/validation.h"

namespace rekindle {
namespace {

/// The materials beneath all wrappers, each once. A front comes before a back.
std::vector<MaterialId> leaves_of(const SceneDescription& scene, MaterialId material) {
    std::vector<MaterialId> leaves;
    std::set<MaterialId> seen;
    for (std::vector<MaterialId> waiting{material}; !waiting.empty();) {
        const MaterialId next = waiting.back();
        waiting.pop_back();
        if (!seen.insert(next).second) continue;
        std::vector<MaterialId> inner;
        for_each_within<MaterialId>(scene.materials[next],
                                    [&](MaterialId id) { inner.push_back(id); });
        if (inner.empty()) leaves.push_back(next);
        waiting.insert(waiting.end(), inner.rbegin(), inner.rend());
    }
    return leaves;
}

/// A leaf's colour is its first parameter, unless it only has an interface: then it is what the
/// interface lets through, or else what it reflects.
Parameter* main_colour(MaterialDescription& leaf) {
    const auto find = [](auto& kind) {
        Parameter* colour = nullptr;
        if constexpr (requires { kind.specular_transmittance; }) {
            colour = &kind.specular_transmittance;
        } else if constexpr (requires { kind.k, kind.specular_reflectance; }) {
            colour = &kind.specular_reflectance;
        } else {
            for_each_within<Parameter>(kind, [&](Parameter& parameter) {
                if (colour == nullptr) colour = &parameter;
            });
        }
        return colour;
    };
    return std::visit(find, leaf);
}

/// A leaf's `roughness` is either a number from 0 to 1, or facets that a smooth one lacks.
template <class Kind, class Field>
concept RoughBy = std::is_same_v<decltype(Kind::roughness), Field>;

template <class Kind>
std::optional<float> read_roughness(const Kind& leaf) {
    if constexpr (RoughBy<Kind, Parameter>) {
        return std::min(leaf.roughness.factor.x, 1.0F);
    } else if constexpr (RoughBy<Kind, std::optional<Roughness>>) {
        if (!leaf.roughness) return 0;
        const float alpha =
            (leaf.roughness->alpha_u.factor.x + leaf.roughness->alpha_v.factor.x) / 2;
        return std::min(std::sqrt(alpha), 1.0F);
    } else {
        return {};
    }
}

template <class Kind>
bool write_roughness(Kind& leaf, float roughness) {
    if constexpr (RoughBy<Kind, Parameter>) {
        leaf.roughness.factor = uniform(roughness).factor;
        return true;
    } else if constexpr (RoughBy<Kind, std::optional<Roughness>>) {
        Roughness facets = leaf.roughness.value_or(Roughness{Distribution::Ggx});
        facets.alpha_u.factor = facets.alpha_v.factor = uniform(roughness * roughness).factor;
        leaf.roughness = roughness > 0 ? std::optional(facets) : std::nullopt;
        return true;
    } else {
        return false;
    }
}

void note_texture(Scene::State& state, TextureId texture) {
    for_each_within<BitmapId>(state.description.textures[texture], [&](BitmapId bitmap) {
        if (bitmap == state.sky_bitmap) state.sky_bitmap.reset();
    });
    ++state.revisions.textures;
}

}  // namespace

MaterialHandle Scene::add_material(const MaterialDescription& material) {
    PartCheck(description(), {"materials", description().materials.size()})(material);
    const MaterialId id = state_->description.add(material);
    ++state_->revisions.materials;
    return {id};
}

const MaterialDescription& Scene::material(MaterialHandle material) const {
    PartCheck(description(), {"the handle"})
        .reference("material", material.id, description().materials.size());
    return description().materials[material.id];
}

void Scene::set_material(MaterialHandle material, const MaterialDescription& value) {
    this->material(material);
    PartCheck(description(), {"materials", material.id})(value);
    state_->description.materials[material.id] = value;
    ++state_->revisions.materials;
}

Rgb Scene::colour_of(MaterialHandle material) const {
    this->material(material);
    MaterialDescription leaf = description().materials[leaves_of(description(), material.id)[0]];
    const Parameter* colour = main_colour(leaf);
    return colour != nullptr ? colour->factor : Rgb{1, 1, 1};
}

void Scene::set_colour(MaterialHandle material, Rgb colour) {
    this->material(material);
    PartCheck(description(), {"materials", material.id})(DiffuseMaterial{{colour}});
    for (const MaterialId leaf : leaves_of(description(), material.id)) {
        Parameter* own = main_colour(state_->description.materials[leaf]);
        if (own != nullptr) own->factor = colour;
    }
    ++state_->revisions.materials;
}

std::optional<float> Scene::roughness_of(MaterialHandle material) const {
    this->material(material);
    for (const MaterialId leaf : leaves_of(description(), material.id)) {
        const auto read = [](const auto& kind) { return read_roughness(kind); };
        if (const auto roughness = std::visit(read, description().materials[leaf]))
            return roughness;
    }
    return {};
}

bool Scene::set_roughness(MaterialHandle material, float roughness) {
    // A blend of a diffuse and a glossy material keeps its diffuse part.
    const bool needs_coat = !roughness_of(material);
    if (!(roughness >= 0 && roughness <= 1)) {
        PartCheck(description(), {"materials", material.id}).fail("roughness must be from 0 to 1");
    }
    bool changed = false;
    for (const MaterialId id : leaves_of(description(), material.id)) {
        MaterialDescription& leaf = state_->description.materials[id];
        if (const auto* diffuse = std::get_if<DiffuseMaterial>(&leaf); diffuse && needs_coat) {
            leaf = PlasticMaterial{.diffuse_reflectance = diffuse->reflectance};
        }
        changed |= std::visit([&](auto& kind) { return write_roughness(kind, roughness); }, leaf);
    }
    if (changed) ++state_->revisions.materials;
    return changed;
}

TextureHandle Scene::add_texture(const TextureDescription& texture) {
    PartCheck(description(), {"textures", description().textures.size()})(texture);
    const TextureId id = state_->description.add(texture);
    note_texture(*state_, id);
    return {id};
}

const TextureDescription& Scene::texture(TextureHandle texture) const {
    PartCheck(description(), {"the handle"})
        .reference("texture", texture.id, description().textures.size());
    return description().textures[texture.id];
}

void Scene::set_texture(TextureHandle texture, const TextureDescription& value) {
    this->texture(texture);
    PartCheck(description(), {"textures", texture.id})(value);
    state_->description.textures[texture.id] = value;
    note_texture(*state_, texture.id);
}

}  // namespace rekindle
