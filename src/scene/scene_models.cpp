// Copying a whole scene into another as one object, and freeing what it brought when it goes.
#include <algorithm>

#include "scene/fields.h"
#include "scene/scene_state.h"
#include "scene/validation.h"

namespace rekindle {
namespace {

/// Calls visit(id) for each texture that a material, a texture or a light refers to.
template <class Part, class Visit>
void for_each_texture(Part& part, const Visit& visit) {
    for_each_within<Parameter>(part, [&](auto& parameter) {
        if (parameter.texture) visit(*parameter.texture);
    });
}

/// The model's visible shapes as groups and instances, with the bitmaps that its textures use.
SceneDescription contents_of(const SceneDescription& model) {
    SceneDescription copy;
    copy.materials = model.materials;
    copy.material_names = model.material_names;
    copy.textures = model.textures;
    copy.media = model.media;
    copy.camera_medium = model.camera_medium;
    std::map<BitmapId, BitmapId> bitmaps;
    for (TextureDescription& texture : copy.textures) {
        for_each_within<BitmapId>(texture, [&](BitmapId& id) {
            const auto [place, is_new] = bitmaps.try_emplace(id, BitmapId(copy.bitmaps.size()));
            if (is_new) copy.bitmaps.push_back(model.bitmaps[id]);
            id = place->second;
        });
    }
    const auto add_group = [&](const std::vector<Shape>& shapes) {
        std::ranges::copy_if(shapes, std::back_inserter(copy.groups.emplace_back().shapes),
                             &Shape::visible);
    };
    add_group(model.shapes);
    // Even an empty model needs an instance, to be found by.
    copy.instances.push_back({.name = model.file.stem()});
    std::map<GroupId, GroupId> groups;
    for (const Instance& instance : model.instances) {
        if (!instance.visible) continue;
        const auto [place, is_new] =
            groups.try_emplace(instance.group, GroupId(copy.groups.size()));
        if (is_new) add_group(model.groups[instance.group].shapes);
        copy.instances.push_back({place->second, instance.to_world});
    }
    return copy;
}

/// Moves the parts into a gap of `list`, or to its end.
template <class Part>
void store_parts(std::vector<Part>& list, IndexRange range, std::vector<Part>& parts) {
    list.resize(std::max<size_t>(list.size(), range.end()));
    std::ranges::move(parts, list.begin() + range.first);
}

/// Moves the model's assets into the scene, and makes the shapes of `groups` refer to them there.
ModelAssets adopt_assets(Scene::State& state, SceneDescription& model,
                         std::span<ShapeGroup> groups) {
    SceneDescription& scene = state.description;
    const auto room = [](FreeRanges& free, const auto& list, const auto& parts) {
        return IndexRange{free.take(parts.size(), list.size()), uint32_t(parts.size())};
    };
    const ModelAssets assets{room(state.free_materials, scene.materials, model.materials),
                             room(state.free_textures, scene.textures, model.textures),
                             room(state.free_bitmaps, scene.bitmaps, model.bitmaps),
                             room(state.free_media, scene.media, model.media)};
    const auto shift_texture = [&](TextureId& id) { id += assets.textures.first; };
    for (TextureDescription& texture : model.textures) {
        for_each_within<BitmapId>(texture, [&](BitmapId& id) { id += assets.bitmaps.first; });
        for_each_texture(texture, shift_texture);
    }
    for (MaterialDescription& material : model.materials) {
        for_each_within<MaterialId>(material,
                                    [&](MaterialId& id) { id += assets.materials.first; });
        for_each_texture(material, shift_texture);
    }
    for (ShapeGroup& group : groups) {
        for (Shape& shape : group.shapes) {
            shape.material += assets.materials.first;
            for_each_texture(shape.radiance, shift_texture);
            if (!shape.interior && !shape.exterior) continue;
            // What surrounded the model gives way to what surrounds the scene.
            for (std::optional<MediumId>* side : {&shape.interior, &shape.exterior}) {
                if (side == &shape.exterior && *side == model.camera_medium) {
                    *side = scene.camera_medium;
                } else if (*side) {
                    **side += assets.media.first;
                }
            }
        }
    }
    store_parts(scene.materials, assets.materials, model.materials);
    model.material_names.resize(assets.materials.count);
    store_parts(scene.material_names, assets.materials, model.material_names);
    store_parts(scene.media, assets.media, model.media);
    if (assets.media.count > 0) ++state.revisions.media;
    store_parts(scene.textures, assets.textures, model.textures);
    for (uint32_t i = 0; i < assets.bitmaps.count; ++i) {
        state.put_bitmap(assets.bitmaps.first + i, std::move(model.bitmaps[i]));
    }
    ++state.revisions.materials;
    if (assets.textures.count > 0) ++state.revisions.textures;
    return assets;
}

/// Whether anything but the assets themselves refers to one of them.
bool in_use(const SceneDescription& scene, const ModelAssets& assets) {
    bool used = scene.sky && scene.sky->map && assets.bitmaps.contains(*scene.sky->map);
    const auto material = [&](MaterialId id) { used |= assets.materials.contains(id); };
    const auto texture = [&](TextureId id) { used |= assets.textures.contains(id); };
    const auto bitmap = [&](BitmapId id) { used |= assets.bitmaps.contains(id); };
    const auto medium = [&](std::optional<MediumId> id) {
        used |= id && assets.media.contains(*id);
    };
    medium(scene.camera_medium);
    const auto shapes = [&](const std::vector<Shape>& list) {
        for (const Shape& shape : list) {
            medium(shape.interior);
            medium(shape.exterior);
            material(shape.material);
            for_each_texture(shape.radiance, texture);
        }
    };
    shapes(scene.shapes);
    for (const ShapeGroup& group : scene.groups) shapes(group.shapes);
    for (const LightDescription& light : scene.lights) for_each_texture(light, texture);
    for (MaterialId id = 0; id < scene.materials.size(); ++id) {
        if (assets.materials.contains(id)) continue;
        for_each_within<MaterialId>(scene.materials[id], material);
        for_each_texture(scene.materials[id], texture);
    }
    for (TextureId id = 0; id < scene.textures.size(); ++id) {
        if (assets.textures.contains(id)) continue;
        for_each_within<BitmapId>(scene.textures[id], bitmap);
        for_each_texture(scene.textures[id], texture);
    }
    return used;
}

}  // namespace

ObjectHandle Scene::add_model(const Scene& model, const Transform& to_world) {
    SceneDescription& scene = state_->description;
    const PartCheck check(scene, {"the model"});
    SceneDescription added = contents_of(model.description());
    if (const size_t textures = scene.textures.size() + added.textures.size(); textures > 0) {
        PartCheck(scene, {"textures", textures - 1})(CheckerboardTexture{});  // for their limit
    }
    const size_t first_medium =
        FreeRanges(state_->free_media).take(added.media.size(), scene.media.size());
    for (size_t i = 0; i < added.media.size(); ++i) {
        added.media[i] = transformed(std::move(added.media[i]), to_world);
        PartCheck(scene, {"media", first_medium + i})(added.media[i]);
    }
    AddedModel record{to_world, {}, {}};
    std::vector<Box3d> boxes;
    size_t primitives = 0;
    for (const ShapeGroup& group : added.groups) {
        boxes.push_back(box_around(group.shapes));
        for (const Shape& shape : group.shapes) primitives += count_primitives(shape);
    }
    const size_t first_group = scene.groups.size();
    const size_t first_instance = scene.instances.size();
    Box3d hull;
    for (Instance& instance : added.instances) {
        record.to_model.push_back(instance.to_world);
        instance.to_world = to_world * instance.to_world;
        check(instance.to_world);
        hull.extend(boxes[instance.group], instance.to_world);
        instance.group += GroupId(first_group);
    }
    require_within_reach(scene, hull, "the model");
    try {
        std::ranges::move(added.groups, std::back_inserter(scene.groups));
        std::ranges::copy(added.instances, std::back_inserter(scene.instances));
        check_copies(scene, added.instances);
    } catch (...) {
        scene.groups.resize(first_group);
        scene.instances.resize(first_instance);
        throw;
    }

    const std::span groups = std::span(scene.groups).subspan(first_group);
    record.assets = adopt_assets(*state_, added, groups);
    SceneTags& tags = state_->tags;
    const ObjectHandle object{++tags.last_object};
    for (size_t i = 0; i < groups.size(); ++i) {
        tags.groups.push_back({tags.new_serials(groups[i].shapes.size()), object});
        state_->group_boxes[tags.groups.back().serial] = boxes[i];
    }
    while (tags.instances.size() < scene.instances.size()) {
        tags.instances.push_back({tags.new_serials(), object});
    }
    state_->models.emplace(object, std::move(record));
    for (const std::filesystem::path& file : model.description().files) add_source(file);
    ++state_->revisions.geometry;
    state_->refit_if_outgrown(primitives, hull);
    return object;
}

void Scene::State::release_orphans() {
    const auto release = [](auto& list, IndexRange range, FreeRanges& free, const auto& blank) {
        for (uint32_t i = range.first; i < range.end(); ++i)
            list[i] = std::decay_t<decltype(blank)>(blank);
        free.give_back(range);
    };
    std::erase_if(orphans, [&](const ModelAssets& assets) {
        if (in_use(description, assets)) return false;
        release(description.materials, assets.materials, free_materials, DiffuseMaterial{});
        release(description.textures, assets.textures, free_textures, CheckerboardTexture{});
        release(description.media, assets.media, free_media, Medium{});
        if (assets.media.count > 0) ++revisions.media;
        for (BitmapId id = assets.bitmaps.first; id < assets.bitmaps.end(); ++id) {
            put_bitmap(id, {1, 1, 1, std::vector<uint8_t>(1)});
        }
        free_bitmaps.give_back(assets.bitmaps);
        ++revisions.materials;
        if (assets.textures.count > 0) ++revisions.textures;
        if (assets.bitmaps.count > 0) ++revisions.texels;
        return true;
    });
}

}  // namespace rekindle
