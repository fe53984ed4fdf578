#pragma once

#include "import/pbrt/geometry.h"
#include "import/pbrt/lights.h"
#include "import/pbrt/materials.h"
#include "import/pbrt/media.h"

namespace rekindle::pbrt {

/// Gives the scene its shapes, groups and instances, with their materials, media and area lights.
class ShapeReader {
public:
    ShapeReader(Document& document, const View& view, SceneBuilder& builder,
                TextureReader& textures, LightReader& lights)
        : document_(document),
          view_(view),
          builder_(builder),
          lights_(lights),
          materials_(document, builder, textures),
          media_(document, view, builder),
          geometry_(document, builder) {}

    /// The other lights must have been read.
    void read_all();

private:
    /// A shape, and what remains to be done to it.
    struct Pending {
        const ShapeUse* use;
        Shape shape;
        Transform to_world;
        std::optional<AreaLight> light;
        bool needs_uvs;
    };

    void read(const ShapeUse& use);
    void load_ply_files();
    void finish(Pending& pending);
    static void place(Mesh mesh, Pending& pending);

    Document& document_;
    View view_;
    SceneBuilder& builder_;
    LightReader& lights_;
    MaterialReader materials_;
    MediumReader media_;
    GeometryReader geometry_;
    std::vector<Pending> pending_;
    std::map<std::filesystem::path, std::vector<size_t>> ply_uses_;  ///< positions in `pending_`
};

}  // namespace rekindle::pbrt
