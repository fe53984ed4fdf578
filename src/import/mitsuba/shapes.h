#pragma once

#include <atomic>

#include "import/mitsuba/materials.h"
#include "import/mitsuba/media.h"

namespace rekindle::mitsuba {

/// Adds `<shape>` plugins to the scene. Meshes are empty until the builder has run its deferred
/// work, which must happen while this reader lives.
class ShapeReader {
public:
    ShapeReader(const Document& document, SceneBuilder& builder, TextureReader& textures,
                MediumReader& media)
        : document_(document),
          builder_(builder),
          textures_(textures),
          media_(media),
          materials_(textures, builder) {}

    void read(const Plugin& plugin);

private:
    /// One use of a mesh file.
    struct Placement {
        size_t shape = 0;
        Transform to_world;
        bool flip_normals = false;
        bool face_normals = false;
        bool flip_tex_coords = true;
        bool has_bsdf = false;
        uint32_t shape_index = 0;
        std::string_view attribute;  ///< that a `mesh_attribute` reads, if any
    };

    std::optional<Parameter> read_radiance(const Plugin& shape);
    std::string_view attribute_within(Element& element);
    Sphere read_sphere(const Plugin& plugin, const Transform& to_world, bool flip_normals);
    Transform read_cylinder(const Plugin& plugin, const Transform& to_world);
    void request_mesh(const Plugin& plugin, const Placement& placement);
    void place_all(Mesh mesh, const std::vector<Placement>& placements);
    std::vector<Warning> load_obj(const std::filesystem::path& file,
                                  const std::vector<Placement>& placements);
    std::vector<Warning> load_ply(const std::filesystem::path& file,
                                  const std::vector<Placement>& placements);
    std::vector<Warning> load_serialized(const std::filesystem::path& file,
                                         const std::vector<Placement>& placements);
    void place(Mesh mesh, const Placement& placement);

    const Document& document_;
    SceneBuilder& builder_;
    TextureReader& textures_;
    MediumReader& media_;
    MaterialReader materials_;
    std::map<const Element*, std::string_view> attributes_;  ///< what `attribute_within` found
    std::atomic<uint64_t> triangles_ = 0, vertices_ = 0;     ///< that deferred work has placed
    /// The uses of each mesh file, by the plugin's type and the file, so that it is read once.
    std::map<std::pair<std::string, std::filesystem::path>, std::vector<Placement>> placements_;
};

}  // namespace rekindle::mitsuba
