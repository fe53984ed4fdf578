#include "import/ply/ply_file.h"

#include "import/obj/obj_mesh.h"
#include "import/ply/ply_contents.h"
#include "import/polygon.h"

namespace rekindle {
namespace {

/// Moves the uv and colours of faces to their vertices. A vertex takes those of its first corner,
/// and is copied for each corner that disagrees.
void move_to_vertices(ply::Contents& contents) {
    Mesh& mesh = contents.vertices;
    const bool uvs = !contents.corner_uvs.empty();
    const bool colours = !contents.face_colours.empty() && mesh.colours.empty();
    if (!uvs && !colours) return;
    if (uvs) mesh.uvs.resize(mesh.positions.size());
    if (colours) mesh.colours.resize(mesh.positions.size());

    std::vector<bool> taken(mesh.positions.size());
    size_t corner = 0;
    for (size_t face = 0; face < contents.face_sizes.size(); ++face) {
        for (uint32_t i = 0; i < contents.face_sizes[face]; ++i, ++corner) {
            uint32_t& vertex = contents.corners[corner];
            const bool agrees = (!uvs || (mesh.uvs[vertex].x == contents.corner_uvs[corner].x &&
                                          mesh.uvs[vertex].y == contents.corner_uvs[corner].y)) &&
                                (!colours || mesh.colours[vertex] == contents.face_colours[face]);
            if (!taken[vertex]) {
                taken[vertex] = true;
            } else if (!agrees) {
                const auto copy = [&](auto& values) {
                    if (!values.empty()) values.push_back(values[vertex]);
                };
                copy(mesh.positions);
                copy(mesh.normals);
                copy(mesh.uvs);
                copy(mesh.colours);
                vertex = uint32_t(mesh.positions.size() - 1);
            }
            if (uvs) mesh.uvs[vertex] = contents.corner_uvs[corner];
            if (colours) mesh.colours[vertex] = contents.face_colours[face];
        }
    }
}

void add_triangles(ply::Contents& contents) {
    Mesh& mesh = contents.vertices;
    mesh.triangles.reserve(contents.corners.size() - 2 * contents.face_sizes.size());
    const uint32_t* face = contents.corners.data();
    std::vector<Vec3d> outline;
    for (const uint32_t size : contents.face_sizes) {
        if (size == 3) {
            mesh.triangles.push_back({face[0], face[1], face[2]});
        } else {
            outline.clear();
            for (uint32_t i = 0; i < size; ++i) outline.push_back(mesh.positions[face[i]]);
            for (const auto [a, b, c] : triangulate(outline)) {
                mesh.triangles.push_back({face[a], face[b], face[c]});
            }
        }
        face += size;
    }
}

std::optional<TextureId> add_texture(SceneBuilder& builder, const PlyFile& ply) {
    if (ply.textures.empty() || ply.mesh.uvs.empty()) return std::nullopt;
    const Place place{builder.scene.file};
    if (ply.textures.size() > 1) builder.warn(place, "the first of its textures covers all faces");
    const Folders folders{place.file.parent_path()};
    const auto image = builder.find(ply.textures[0], folders);
    if (!image) {
        builder.warn(place, "the texture " + not_found(ply.textures[0], folders));
        return std::nullopt;
    }
    return builder.scene.add(BitmapTexture{builder.bitmap(*image, BitmapUse::Colour)});
}

}  // namespace

PlyFile read_ply_file(const std::filesystem::path& file) {
    ply::Contents contents = ply::read_contents(file);
    if (contents.face_sizes.empty()) {
        Place{file}.fail("the file has no faces; a cloud of points must be meshed first");
    }
    move_to_vertices(contents);
    add_triangles(contents);
    return {std::move(contents.vertices), std::move(contents.textures),
            std::move(contents.warnings)};
}

SceneDescription read_ply_scene(const std::filesystem::path& file) {
    PlyFile ply = read_ply_file(file);
    SceneBuilder builder(file);
    SceneDescription& scene = builder.scene;
    for (const Warning& warning : ply.warnings) builder.warn(warning.place, warning.message);

    // Scanners write the same colours to the texture and to the vertices, so only one applies.
    DiffuseMaterial diffuse;
    if (const auto texture = add_texture(builder, ply)) {
        diffuse.reflectance = {.texture = texture};
        ply.mesh.colours = {};
    } else if (!ply.mesh.colours.empty()) {
        diffuse.reflectance = {.texture = scene.add(VertexColourTexture{})};
    }
    builder.run_deferred();
    flip_uvs(ply.mesh);
    const MaterialId side = scene.add(diffuse);
    scene.shapes.push_back({std::move(ply.mesh), scene.add(TwoSidedMaterial{side, side})});
    return std::move(scene);
}

}  // namespace rekindle
