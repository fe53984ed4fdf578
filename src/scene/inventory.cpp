#include "scene/inventory.h"

namespace rekindle {
namespace {

/// Calls found(entry, position) for each entry whose key is at that position of `before`. An edit
/// changes little, so only what lies between the lists' equal ends is looked up.
template <class Entry, class Found>
void match_keys(std::span<Entry> now, std::span<const Entry> before, const Found& found) {
    const size_t shorter = std::min(now.size(), before.size());
    size_t head = 0;
    for (; head < shorter && now[head].key == before[head].key; ++head) found(now[head], head);
    size_t tail = 1;
    for (; head + tail <= shorter && now[now.size() - tail].key == before[before.size() - tail].key;
         ++tail) {
        found(now[now.size() - tail], before.size() - tail);
    }
    std::map<decltype(Entry::key), size_t> between;
    for (size_t i = head; i + tail <= before.size(); ++i) between.emplace(before[i].key, i);
    for (size_t i = head; i + tail <= now.size(); ++i) {
        if (const auto old = between.find(now[i].key); old != between.end())
            found(now[i], old->second);
    }
}

/// Copies the entries within `old` that are also within `range`.
template <class Entry>
void carry_over(std::vector<Entry>& now, IndexRange range, const std::vector<Entry>& before,
                IndexRange old) {
    match_keys(slice(now, range), slice(before, old), [&](Entry& entry, size_t position) {
        entry = before[old.first + position];
        entry.earlier = uint32_t(old.first + position);
    });
}

Inventory list_parts(const SceneDescription& scene, const SceneTags& tags, const Layout& layout) {
    const auto serial_in = [&](GroupId group, const Shape* shape) {
        return tags.groups[group].serial + (shape - scene.groups[group].shapes.data());
    };
    const auto tag_of = [&](const Instance* instance) {
        return tags.instances[instance - scene.instances.data()];
    };
    Inventory parts;
    for (const SharedGroup& group : layout.groups) {
        parts.groups.push_back(
            {tags.groups[group.source].serial,
             {uint32_t(parts.shapes.size()), uint32_t(group.shapes.size())},
             {uint32_t(parts.instances.size()), uint32_t(group.instances.size())},
             group.pin.has_value()});
        for (const PlacedShape& placed : group.shapes) {
            parts.shapes.push_back({{serial_in(group.source, placed.shape), 0}, {}});
        }
        for (const Instance* instance : group.instances) {
            parts.instances.push_back({tag_of(instance).serial, tag_of(instance).object});
        }
    }
    parts.shapes.reserve(parts.shapes.size() + layout.shapes.size());
    for (const auto [shape, instance] : layout.shapes) {
        if (instance == nullptr) {
            const PartTag tag = tags.shapes[shape - scene.shapes.data()];
            parts.shapes.push_back({{tag.serial, 0}, tag.object});
        } else {
            const PartTag tag = tag_of(instance);
            parts.shapes.push_back({{serial_in(instance->group, shape), tag.serial}, tag.object});
        }
    }
    return parts;
}

IndexRange in_scene_space(const Inventory& parts) {
    return {parts.shared_shapes(), uint32_t(parts.shapes.size()) - parts.shared_shapes()};
}

/// Gives a new group's shapes the entries of their copies in scene space, if one tree has them all.
void inherit(HeldGroup& group, std::span<HeldShape> shapes, uint64_t posed_by,
             const Inventory& before) {
    std::vector<HeldShape> heirs;
    auto copy = before.shapes.begin() + before.shared_shapes();
    for (const HeldShape& shape : shapes) {
        copy = std::ranges::find(copy, before.shapes.end(), std::pair(shape.key.first, posed_by),
                                 &HeldShape::key);
        if (copy == before.shapes.end() || (!heirs.empty() && copy->tree != heirs[0].tree)) return;
        HeldShape& heir = heirs.emplace_back(*copy);
        heir.key = shape.key;
        heir.object = {};
        heir.earlier = uint32_t(copy - before.shapes.begin());
    }
    for (const HeldShape& heir : heirs) group.primitives += heir.ids.count;
    group.inherits = group.primitives > 0;
    if (group.inherits) std::ranges::copy(heirs, shapes.begin());
}

}  // namespace

Inventory take_inventory(const SceneDescription& scene, const SceneTags& tags, const Layout& layout,
                         const Inventory& before) {
    Inventory now = list_parts(scene, tags, layout);
    carry_over(now.shapes, in_scene_space(now), before.shapes, in_scene_space(before));
    // A group's tree serves only for the very same shapes.
    const auto carry_group = [&](HeldGroup& group, size_t position) {
        HeldGroup old = before.groups[position];
        if (old.pinned != group.pinned ||
            !std::ranges::equal(slice(now.shapes, group.shapes), slice(before.shapes, old.shapes),
                                {}, &HeldShape::key, &HeldShape::key)) {
            return;
        }
        carry_over(now.shapes, group.shapes, before.shapes, old.shapes);
        carry_over(now.instances, group.instances, before.instances, old.instances);
        old.shapes = group.shapes;
        old.instances = group.instances;
        old.inherits = false;
        old.earlier = uint32_t(position);
        group = old;
    };
    match_keys(std::span(now.groups), std::span(before.groups), carry_group);
    for (size_t i = 0; i < now.groups.size(); ++i) {
        HeldGroup& group = now.groups[i];
        const SharedGroup& source = layout.groups[i];
        if (group.earlier == no_entry && source.pin && source.pin->space == scene.space)
            inherit(group, slice(now.shapes, group.shapes), tags.groups[source.source].posed_by,
                    before);
    }
    return now;
}

}  // namespace rekindle
