// Adding, removing, moving and hiding a scene's objects.
#include <algorithm>
#include <set>

#include "rekindle/error.h"
#include "scene/group_pin.h"
#include "scene/scene_state.h"
#include "scene/validation.h"

namespace rekindle {
namespace {

/// An object's entries are consecutive.
IndexRange owned_by(const std::vector<PartTag>& tags, ObjectHandle object) {
    const auto owned = [&](const PartTag& tag) { return tag.object == object; };
    const auto first = std::ranges::find_if(tags, owned);
    const auto end = std::find_if_not(first, tags.end(), owned);
    return {uint32_t(first - tags.begin()), uint32_t(end - first)};
}

template <class T>
void erase_range(std::vector<T>& values, IndexRange range) {
    values.erase(values.begin() + range.first, values.begin() + range.end());
}

/// Pointers to the object's shapes, each once. They are const if the description is.
template <class Description>
auto shapes_of(Description& scene, const ObjectParts& parts) {
    std::vector<decltype(scene.shapes.data())> shapes;
    for (auto& shape : slice(scene.shapes, parts.shapes)) shapes.push_back(&shape);
    std::set<GroupId> seen;
    for (const Instance& instance : slice(scene.instances, parts.instances)) {
        if (!seen.insert(instance.group).second) continue;
        for (auto& shape : scene.groups[instance.group].shapes) shapes.push_back(&shape);
    }
    return shapes;
}

/// Around the instances, from their groups' boxes, which are measured only once.
Box3d hull_of(Scene::State& state, std::span<const Instance> instances) {
    Box3d hull;
    for (const Instance& instance : instances) {
        const auto [known, is_new] =
            state.group_boxes.try_emplace(state.tags.groups[instance.group].serial);
        if (is_new) known->second = box_around(state.description.groups[instance.group].shapes);
        hull.extend(known->second, instance.to_world);
    }
    return hull;
}

/// Overwrites an object's instances, unless the scene could then not be laid out.
void replace_instances(Scene::State& state, IndexRange range, std::vector<Instance> instances) {
    SceneDescription& scene = state.description;
    const Box3d hull = hull_of(state, instances);
    require_within_reach(scene, hull, "the object");
    const std::span own = slice(scene.instances, range);
    std::ranges::swap_ranges(own, instances);
    try {
        check_copies(scene, own);
    } catch (...) {
        std::ranges::swap_ranges(own, instances);
        throw;
    }
    ++state.revisions.geometry;
    state.refit_if_outgrown(0, hull);
}

/// Pins a group whose only instance has begun to move, if the pin suits it. Its box must be known.
void pin_group(Scene::State& state, GroupId id, const GroupPin& pin, uint64_t posed_by) {
    ShapeGroup& group = state.description.groups[id];
    PartTag& tag = state.tags.groups[id];
    if (group.pin || !suits(pin, group, state.group_boxes.at(tag.serial))) return;
    group.pin = pin;
    tag.posed_by = posed_by;
}

/// Pins the groups that these instances, which had the tags from `first` on, placed alone.
void pin_groups_of(Scene::State& state, std::span<const Instance> before, uint32_t first) {
    if (std::ranges::all_of(before, &Instance::movable)) return;
    std::vector<uint32_t> placed(state.description.groups.size());
    for (const Instance& instance : state.description.instances) ++placed[instance.group];
    for (const Instance& instance : before) {
        const uint64_t serial = state.tags.instances[first++].serial;
        if (instance.movable || placed[instance.group] > 1) continue;
        pin_group(state, instance.group, {*state.description.space, instance.to_world}, serial);
    }
}

/// Makes a shape the only one of a new group, with an instance.
void move_shape(Scene::State& state, uint32_t index, const Transform& to_world) {
    SceneDescription& scene = state.description;
    SceneTags& tags = state.tags;
    const PartTag tag = tags.shapes[index];
    const Box3d box = box_around(std::span(&scene.shapes[index], 1));
    Box3d hull;
    hull.extend(box, to_world);
    require_within_reach(scene, hull, "the object");
    check_copy(scene, scene.shapes[index], to_world);

    Shape& shape = scene.groups.emplace_back().shapes.emplace_back(std::move(scene.shapes[index]));
    scene.instances.push_back(
        {GroupId(tags.groups.size()), to_world, shape.visible, true, shape.name});
    shape.visible = true;
    tags.groups.push_back(tag);
    tags.instances.push_back({tags.new_serials(), tag.object});
    erase_range(scene.shapes, {index, 1});
    erase_range(tags.shapes, {index, 1});
    state.group_boxes[tag.serial] = box;
    pin_group(state, scene.instances.back().group, {*scene.space}, 0);
    ++state.revisions.geometry;
    state.refit_if_outgrown(0, hull);
}

/// Removes those of the groups that no instance places. Returns how many primitives they had.
size_t remove_unused_groups(Scene::State& state, std::set<GroupId> unused) {
    SceneDescription& scene = state.description;
    for (const Instance& instance : scene.instances) unused.erase(instance.group);
    if (unused.empty()) return 0;
    size_t primitives = 0;
    std::vector<GroupId> new_ids(scene.groups.size());
    GroupId kept = 0;
    for (GroupId id = 0; id < new_ids.size(); ++id) {
        if (unused.contains(id)) {
            for (const Shape& shape : scene.groups[id].shapes)
                primitives += count_primitives(shape);
            state.group_boxes.erase(state.tags.groups[id].serial);
            continue;
        }
        std::swap(scene.groups[kept], scene.groups[id]);
        state.tags.groups[kept] = state.tags.groups[id];
        new_ids[id] = kept++;
    }
    scene.groups.resize(kept);
    state.tags.groups.resize(kept);
    for (Instance& instance : scene.instances) instance.group = new_ids[instance.group];
    return primitives;
}

}  // namespace

ObjectParts parts_of(const Scene::State& state, ObjectHandle object) {
    const ObjectParts parts{owned_by(state.tags.shapes, object),
                            owned_by(state.tags.instances, object)};
    if (parts.shapes.count + parts.instances.count == 0) {
        throw InputError({}, fmt::format("the scene has no object {}", object.id));
    }
    return parts;
}

ObjectHandle Scene::add_shape(Shape shape) {
    SceneDescription& scene = state_->description;
    PartCheck(scene, {"shapes", scene.shapes.size()})(shape);
    const Box3d box = box_around(std::span(&shape, 1));
    SceneTags& tags = state_->tags;
    scene.shapes.push_back(std::move(shape));
    tags.shapes.push_back({tags.new_serials(), {++tags.last_object}});
    ++state_->revisions.geometry;
    state_->refit_if_outgrown(count_primitives(scene.shapes.back()), box);
    return {tags.last_object};
}

ObjectHandle Scene::add_mesh(Mesh mesh, MaterialHandle material,
                             const std::optional<Parameter>& emission) {
    return add_shape({std::move(mesh), material.id, emission});
}

void Scene::remove(ObjectHandle object) {
    SceneDescription& scene = state_->description;
    const ObjectParts parts = parts_of(*state_, object);
    size_t primitives =
        parts.shapes.count > 0 ? count_primitives(scene.shapes[parts.shapes.first]) : 0;
    std::set<GroupId> groups;
    for (const Instance& instance : slice(scene.instances, parts.instances)) {
        groups.insert(instance.group);
    }
    erase_range(scene.shapes, parts.shapes);
    erase_range(state_->tags.shapes, parts.shapes);
    erase_range(scene.instances, parts.instances);
    erase_range(state_->tags.instances, parts.instances);
    primitives += remove_unused_groups(*state_, std::move(groups));
    if (const auto model = state_->models.extract(object)) {
        state_->orphans.push_back(model.mapped().assets);
    }
    state_->release_orphans();
    ++state_->revisions.geometry;
    state_->refit_if_outgrown(primitives, {});
}

std::vector<ObjectHandle> Scene::objects() const {
    std::vector<ObjectHandle> objects;
    for (const PartTag& tag : state_->tags.shapes) objects.push_back(tag.object);
    for (const PartTag& tag : state_->tags.instances) objects.push_back(tag.object);
    std::ranges::sort(objects);
    objects.erase(std::ranges::unique(objects).begin(), objects.end());
    return objects;
}

bool Scene::contains(ObjectHandle object) const {
    const SceneTags& tags = state_->tags;
    return owned_by(tags.shapes, object).count + owned_by(tags.instances, object).count > 0;
}

Transform Scene::transform(ObjectHandle object) const {
    const ObjectParts parts = parts_of(*state_, object);
    if (parts.shapes.count > 0) return {};
    const auto model = state_->models.find(object);
    return model != state_->models.end() ? model->second.to_world
                                         : description().instances[parts.instances.first].to_world;
}

void Scene::set_transform(ObjectHandle object, const Transform& to_world) {
    const ObjectParts parts = parts_of(*state_, object);
    const PartCheck check(description(), {"objects", object.id});
    check(to_world);
    if (parts.shapes.count > 0) return move_shape(*state_, parts.shapes.first, to_world);

    const auto found = state_->models.find(object);
    AddedModel* model = found != state_->models.end() ? &found->second : nullptr;
    const Transform wanted = to_world;  // the caller's may be one of those that are overwritten
    const std::span own = slice(description().instances, parts.instances);
    const std::vector<Instance> before(own.begin(), own.end());
    const SpacePin space = *description().space;
    std::vector<Instance> moved;
    for (Instance instance : before) {
        instance.to_world = model != nullptr ? wanted * model->to_model[moved.size()] : wanted;
        instance.movable = true;
        check(instance.to_world);
        moved.push_back(instance);
    }
    replace_instances(*state_, parts.instances, std::move(moved));
    if (description().space == space) pin_groups_of(*state_, before, parts.instances.first);
    SceneTags& tags = state_->tags;
    for (PartTag& tag : slice(tags.instances, parts.instances)) tag.serial = tags.new_serials();
    if (model != nullptr) model->to_world = wanted;
}

bool Scene::visible(ObjectHandle object) const {
    const ObjectParts parts = parts_of(*state_, object);
    return parts.shapes.count > 0 ? description().shapes[parts.shapes.first].visible
                                  : description().instances[parts.instances.first].visible;
}

void Scene::set_visible(ObjectHandle object, bool visible) {
    if (visible == this->visible(object)) return;
    const ObjectParts parts = parts_of(*state_, object);
    if (parts.instances.count > 0) {
        const std::span own = slice(description().instances, parts.instances);
        std::vector<Instance> changed(own.begin(), own.end());
        for (Instance& instance : changed) instance.visible = visible;
        return replace_instances(*state_, parts.instances, std::move(changed));
    }
    Shape& shape = state_->description.shapes[parts.shapes.first];
    const Box3d box = visible ? box_around(std::span(&shape, 1)) : Box3d{};
    shape.visible = visible;
    ++state_->revisions.geometry;
    state_->refit_if_outgrown(0, box);
}

std::vector<MaterialHandle> Scene::materials_of(ObjectHandle object) const {
    std::set<MaterialHandle> materials;
    for (const Shape* shape : shapes_of(description(), parts_of(*state_, object))) {
        materials.insert({shape->material});
    }
    return {materials.begin(), materials.end()};
}

void Scene::assign_material(ObjectHandle object, MaterialHandle material) {
    this->material(material);
    for (Shape* shape : shapes_of(state_->description, parts_of(*state_, object))) {
        shape->material = material.id;
    }
    ++state_->revisions.geometry;
}

std::optional<Parameter> Scene::emission(ObjectHandle object) const {
    for (const Shape* shape : shapes_of(description(), parts_of(*state_, object))) {
        if (shape->radiance) return shape->radiance;
    }
    return {};
}

void Scene::set_emission(ObjectHandle object, const std::optional<Parameter>& radiance) {
    const ObjectParts parts = parts_of(*state_, object);
    if (radiance) PartCheck(description(), {"objects", object.id}).emission(*radiance);
    const std::vector<Shape*> shapes = shapes_of(state_->description, parts);
    std::vector<std::optional<Parameter>> others(shapes.size(), radiance);
    const auto exchange = [&] {
        for (size_t i = 0; i < shapes.size(); ++i) std::swap(shapes[i]->radiance, others[i]);
    };
    exchange();
    try {
        if (parts.instances.count > 0) check_copies(description(), description().instances);
    } catch (...) {
        exchange();
        throw;
    }
    ++state_->revisions.geometry;
    ++state_->revisions.lights;
}

std::optional<BoundingBox> Scene::bounds(ObjectHandle object) const {
    const SceneDescription& scene = description();
    const ObjectParts parts = parts_of(*state_, object);
    Box3d box = box_around(slice(scene.shapes, parts.shapes));
    for (const Instance& instance : slice(scene.instances, parts.instances)) {
        for (const Shape& shape : scene.groups[instance.group].shapes) {
            for_each_extreme(shape,
                             [&](Vec3d point) { box.extend(instance.to_world.point(point)); });
        }
    }
    return box.empty() ? std::nullopt : std::optional(BoundingBox{box.low, box.high});
}

}  // namespace rekindle
