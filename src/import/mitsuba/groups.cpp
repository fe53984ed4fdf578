#include "import/mitsuba/groups.h"

#include <utility>

#include "import/mitsuba/transforms.h"

namespace rekindle::mitsuba {

void GroupReader::read(Element& shape) {
    if (shape.get("type") == "shapegroup") return;
    const Plugin plugin(shape);
    if (plugin.type() != "instance") return shapes_.read(plugin);

    Element* group = plugin.take_one("shape");
    if (group == nullptr || group->get("type") != "shapegroup") {
        shape.fail("an instance needs a <ref> to a shapegroup");
    }
    const GroupId id = cache_.get(*group, [&] { return read_group(*group); });
    builder_.scene.instances.push_back({id, read_to_world(plugin, builder_)});
    builder_.scene.instances.back().name = shape.get("id");
}

GroupId GroupReader::read_group(Element& group) {
    SceneDescription& scene = builder_.scene;
    const auto id = GroupId(scene.groups.size());
    scene.groups.emplace_back();
    for (Element* member : Plugin(group).take_all("shape")) {
        if (is_one_of(member->get("type"), {"shapegroup", "instance"})) {
            member->fail("a shapegroup cannot hold an instance or another shapegroup");
        }
        owners_[scene.shapes.size()] = id;
        shapes_.read(Plugin(*member));
    }
    return id;
}

void GroupReader::finish() {
    SceneDescription& scene = builder_.scene;
    std::vector<Shape> all = std::exchange(scene.shapes, {});
    for (size_t i = 0; i < all.size(); ++i) {
        const auto owner = owners_.find(i);
        auto& shapes = owner == owners_.end() ? scene.shapes : scene.groups[owner->second].shapes;
        shapes.push_back(std::move(all[i]));
    }
}

}  // namespace rekindle::mitsuba
