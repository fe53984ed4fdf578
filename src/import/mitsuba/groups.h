#pragma once

#include "import/mitsuba/shapes.h"

namespace rekindle::mitsuba {

/// Reads `shapegroup` and `instance`, and hands other shapes on. A group is read when an instance
/// first needs it. Its shapes stand among the scene's own until `finish`.
class GroupReader {
public:
    GroupReader(ShapeReader& shapes, SceneBuilder& builder) : shapes_(shapes), builder_(builder) {}

    /// For any `<shape>` of the scene itself.
    void read(Element& shape);

    /// Moves the groups' shapes into them. The builder must have run its deferred work.
    void finish();

private:
    GroupId read_group(Element& group);

    ShapeReader& shapes_;
    SceneBuilder& builder_;
    PluginCache<GroupId> cache_;
    std::map<size_t, GroupId> owners_;  ///< by position among the scene's shapes
};

}  // namespace rekindle::mitsuba
