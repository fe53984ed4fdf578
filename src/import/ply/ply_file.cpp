#include "import/ply/ply_file.h"

#include <algorithm>

#include "core/huge_pages.h"
#include "import/mesh_edits.h"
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
                vertex = copy_vertex(mesh, vertex);
            }
            if (uvs) mesh.uvs[vertex] = contents.corner_uvs[corner];
            if (colours) mesh.colours[vertex] = contents.face_colours[face];
        }
    }
}

void add_triangles(ply::Contents& contents) {
    Mesh& mesh = contents.vertices;
    make_room(mesh.triangles, contents.corners.size() - 2 * contents.face_sizes.size());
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

std::vector<uint32_t> textures_of_triangles(const ply::Contents& contents) {
    std::vector<uint32_t> textures;
    for (size_t face = 0; face < contents.face_textures.size(); ++face) {
        textures.insert(textures.end(), contents.face_sizes[face] - 2,
                        contents.face_textures[face]);
    }
    return textures;
}

/// Scanners write the same colours to the texture and to the vertices, so only one applies.
void add_shape(SceneBuilder& builder, Mesh mesh, const std::string* image) {
    SceneDescription& scene = builder.scene;
    std::optional<BitmapId> bitmap;
    if (image != nullptr && mesh.uvs.empty()) {
        builder.warn({scene.file}, "it names a texture but has no texture coordinates");
    } else if (image != nullptr) {
        bitmap = builder.find_texture({scene.file}, *image, {scene.file.parent_path()},
                                      BitmapUse::Colour);
    }
    DiffuseMaterial diffuse;
    if (bitmap) {
        diffuse.reflectance = {.texture = scene.add(BitmapTexture{*bitmap})};
        mesh.colours = {};
    } else if (!mesh.colours.empty()) {
        diffuse.reflectance = {.texture = scene.add(VertexColourTexture{})};
    }
    const MaterialId side = scene.add(diffuse);
    scene.shapes.push_back({std::move(mesh), scene.add(TwoSidedMaterial{side, side})});
}

}  // namespace

PlyFile read_ply_file(const std::filesystem::path& file, std::string_view attribute) {
    ply::Contents contents = ply::read_contents(file, attribute);
    if (contents.face_sizes.empty()) {
        Place{file}.fail("the file has no faces; a cloud of points must be meshed first");
    }
    move_to_vertices(contents);
    add_triangles(contents);
    mend_normals(contents.vertices);
    return {std::move(contents.vertices), std::move(contents.textures),
            textures_of_triangles(contents), std::move(contents.warnings),
            contents.has_prefixed_colours};
}

SceneDescription read_ply_scene(const std::filesystem::path& file, const ImportOptions& options) {
    PlyFile ply = read_ply_file(file);
    SceneBuilder builder(file, options);
    SceneDescription& scene = builder.scene;
    for (const Warning& warning : ply.warnings) builder.warn(warning.place, warning.message);

    flip_uvs(ply.mesh);
    ply.mesh.smooth_terminator = true;
    if (ply.corrected || !ply.mesh.normals.empty()) builder.mark_corrected();
    const size_t count = ply.textures.size();
    if (count == 0 ||
        std::ranges::all_of(ply.triangle_textures, [](uint32_t i) { return i == 0; })) {
        if (count > 1) builder.warn({file}, "the first of its textures covers all faces");
        add_shape(builder, std::move(ply.mesh), count == 0 ? nullptr : ply.textures.data());
    } else {
        std::vector<Mesh> parts = split_mesh(ply.mesh, ply.triangle_textures, count + 1);
        for (size_t i = 0; i <= count; ++i) {
            if (parts[i].triangles.empty()) continue;
            add_shape(builder, std::move(parts[i]), i < count ? &ply.textures[i] : nullptr);
        }
    }
    builder.run_deferred();
    return std::move(scene);
}

}  // namespace rekindle
