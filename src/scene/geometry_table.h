#pragma once

#include "scene/inventory.h"
#include "scene/light_table.h"

namespace rekindle {

/// A scene's shapes and instances on a device.
///
/// After every update, primitives, surfaces and instances have the numbers that a fresh build gives
/// them. Those decide ties and the order of lights, so the image is the same. Only the trees
/// differ.
class GeometryTable {
public:
    enum class Outcome : uint8_t {
        SameLamps,
        NewLamps,  ///< a shape that emits has come, gone or been renumbered
        Worn,      ///< a new table would be better, and this one can no longer be used
    };

    /// It is empty until the first update, which is the fresh build and never gives `Worn`.
    GeometryTable(Device& device, const SceneSpace& space);

    /// Builds what it lacks of the layout, and drops what has gone. The tags are of one scene.
    Outcome update(const SceneDescription& scene, const SceneTags& tags, const Layout& layout,
                   const MaterialTable& materials);

    /// For the layout of the last update, or an equal one.
    std::vector<Lamp> lamps(const Layout& layout) const;
    /// The owner of a hit's surface and instance.
    ObjectHandle object_of(uint32_t surface, uint32_t instance) const;
    /// The same for all of them: the ids for each surface, and then for each instance's record.
    struct Owners {
        std::vector<uint32_t> objects;
        size_t surfaces = 0;
    };
    Owners owners() const;

    BvhView bvh() const { return {forest_.nodes(), forest_.primitives(), instances_.data()}; }
    const Surface* surfaces() const { return surfaces_.data(); }
    AttributesView attributes() const { return {attributes_.data(), values_.data()}; }

    struct Totals {
        Features features = feature::none;
        size_t primitives = 0;  ///< those that instances share count once
        size_t too_small = 0;   ///< left out, because floats cannot hold them beside the rest
    };
    const Totals& totals() const { return totals_; }

private:
    class Update;

    SceneSpace space_;
    Inventory held_;
    Totals totals_;
    Forest forest_;
    PooledBuffer<InstanceRecord> instances_;
    PooledBuffer<Surface> surfaces_;
    PooledBuffer<Attributes> attributes_;
    PooledBuffer<CornerValues> values_;
};

}  // namespace rekindle
