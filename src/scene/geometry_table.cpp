#include "scene/geometry_table.h"

namespace rekindle {

GeometryTable::GeometryTable(Device& device, const SceneSpace& space)
    : space_(space),
      forest_(device),
      instances_(device, "the scene's instances"),
      surfaces_(device, "the scene's shapes"),
      attributes_(device, "the scene's normals and texture coordinates"),
      values_(device, "the scene's vertex colours and tangents") {}

std::vector<Lamp> GeometryTable::lamps(const Layout& layout) const {
    std::vector<Lamp> lamps;
    uint32_t surface = held_.shared_shapes();
    for (const PlacedShape& placed : layout.shapes) {
        if (placed.shape->radiance)
            lamps.push_back({placed, {surface, held_.shapes[surface].ids.first}});
        ++surface;
    }
    return lamps;
}

ObjectHandle GeometryTable::object_of(uint32_t surface, uint32_t instance) const {
    if (instance == no_instance) return held_.shapes[surface].object;
    return std::ranges::find(held_.instances, instance, &HeldInstance::record)->object;
}

GeometryTable::Owners GeometryTable::owners() const {
    Owners owners{{}, held_.shapes.size()};
    for (const HeldShape& shape : held_.shapes) owners.objects.push_back(shape.object.id);
    owners.objects.resize(owners.surfaces + held_.instances.size());
    for (const HeldInstance& instance : held_.instances) {
        if (instance.record == no_entry) continue;
        owners.objects.at(owners.surfaces + instance.record) = instance.object.id;
    }
    return owners;
}

}  // namespace rekindle
