#pragma once

#include "import/pbrt/colours.h"
#include "import/pbrt/view.h"

namespace rekindle::pbrt {

/// Reads a medium when a shape or the camera first needs it.
class MediumReader {
public:
    MediumReader(const Document& document, const View& view, SceneBuilder& builder)
        : document_(document), view_(view), builder_(builder), colours_(document, builder) {}

    /// An empty name is a vacuum.
    std::optional<MediumId> read(const std::string& name, const Statement& user);

private:
    Medium describe(const Statement& statement);
    void add_colour_grids(const Statement& statement, Medium& medium);
    VoxelGrid empty_grid(const Statement& statement, int channels);

    const Document& document_;
    View view_;
    SceneBuilder& builder_;
    ColourReader colours_;
    std::map<const Statement*, MediumId> read_;
};

}  // namespace rekindle::pbrt
