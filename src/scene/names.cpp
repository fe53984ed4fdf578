#include "scene/names.h"

#include "scene/scene_state.h"

namespace rekindle {
namespace {

/// An object that has several instances is named by its first.
template <class Part>
void name_objects(const std::vector<Part>& parts, const std::vector<PartTag>& tags, bool all,
                  Names& names) {
    for (size_t i = 0; i < parts.size(); ++i) {
        if (all || !parts[i].name.empty()) {
            names.try_emplace(names.end(), tags[i].object.id, parts[i].name);
        }
    }
}

IdNames collect_names(const Scene& scene, bool all) {
    const SceneDescription& description = scene.description();
    IdNames names;
    name_objects(description.shapes, scene.state().tags.shapes, all, names.objects);
    name_objects(description.instances, scene.state().tags.instances, all, names.objects);
    const auto name_materials = [&](const std::vector<Shape>& shapes) {
        for (const Shape& shape : shapes) {
            std::string name = scene.name(MaterialHandle{shape.material});
            if (all || !name.empty()) names.materials[shape.material + 1] = std::move(name);
        }
    };
    name_materials(description.shapes);
    for (const ShapeGroup& group : description.groups) name_materials(group.shapes);
    return names;
}

}  // namespace

IdNames all_names(const Scene& scene) { return collect_names(scene, true); }
IdNames given_names(const Scene& scene) { return collect_names(scene, false); }

std::string Scene::name(ObjectHandle object) const {
    const ObjectParts parts = parts_of(*state_, object);
    return parts.shapes.count > 0 ? description().shapes[parts.shapes.first].name
                                  : description().instances[parts.instances.first].name;
}

std::string Scene::name(MaterialHandle material) const {
    const std::vector<std::string>& names = description().material_names;
    if (material.id >= description().materials.size()) this->material(material);  // which throws
    return material.id < names.size() ? names[material.id] : "";
}

}  // namespace rekindle
