#include "import/gltf/meshes.h"

#include <fmt/core.h>

#include <algorithm>

#include "import/back_to_back.h"
#include "import/gltf/skin.h"
#include "import/mesh_edits.h"
#include "import/tangents.h"

namespace rekindle::gltf {
namespace {

using Element = Accessor::Element;

constexpr uint32_t unused = UINT32_MAX;
/// A mesh may be a small part of its scene, whose size decides how positions are rounded.
constexpr double back_to_back_gap = 1e-4;

Vec3 first_three(const Element& e) { return to_float({e[0], e[1], e[2]}); }

}  // namespace

uint64_t MeshReader::triangle_count(int mesh) const {
    uint64_t count = 0;
    for (const Value primitive : document_.get("meshes", mesh)["primitives"].entries()) {
        if (has_triangles(primitive)) {
            count += count_triangles(document_, primitive);
        } else {
            document_.warn("points, lines and primitives without positions were ignored");
        }
    }
    return count;
}

std::vector<Shape> MeshReader::read(int mesh, Pose pose) {
    const std::vector<double> own_weights = document_.get("meshes", mesh)["weights"].numbers();
    if (pose.weights.empty()) pose.weights = own_weights;
    std::vector<Shape> shapes;
    bool single_sided = false;
    for (const Value primitive : document_.get("meshes", mesh)["primitives"].entries()) {
        if (!has_triangles(primitive)) continue;
        Mesh triangles = read_primitive(mesh, primitive, pose);
        if (triangles.triangles.empty()) continue;
        const int material = materials_.material_of(primitive);
        single_sided |= !document_.get("materials", material)["doubleSided"].flag();
        shapes.push_back(materials_.make_shape(std::move(triangles), material));
    }
    if (single_sided || shapes.size() > 1) {
        std::vector<SheetSide> sides;
        sides.reserve(shapes.size());
        for (Shape& shape : shapes) sides.push_back({&std::get<Mesh>(shape.geometry)});
        separate_back_to_back(sides, back_to_back_gap);
    }
    return shapes;
}

void MeshReader::keep_used_vertices(Mesh& mesh, size_t vertex_count) {
    for (const uint32_t vertex : used_) renumbered_[vertex] = unused;
    used_.clear();
    if (renumbered_.size() < vertex_count) renumbered_.resize(vertex_count, unused);
    used_.reserve(std::min(vertex_count, 3 * mesh.triangles.size()));
    for (auto& triangle : mesh.triangles) {
        for (uint32_t& vertex : triangle) {
            if (renumbered_[vertex] == unused) {
                renumbered_[vertex] = uint32_t(used_.size());
                used_.push_back(vertex);
            }
            vertex = renumbered_[vertex];
        }
    }
}

/// Calls `add` for each vertex in use, with `stand_in` for a value that is not finite.
void MeshReader::gather(const std::optional<Attribute>& attribute, const Element& stand_in,
                        const char* what, const std::function<void(const Element&)>& add) const {
    if (!attribute) return;
    bool all_finite = true;
    Element value;
    for (const uint32_t vertex : used_) {
        const bool finite = attribute->read(vertex, value);
        add(finite ? value : stand_in);
        all_finite &= finite;
    }
    if (!all_finite) document_.warn(fmt::format("{} that are not finite were replaced", what));
}

void MeshReader::read_positions(Mesh& mesh, const Primitive& primitive, int mesh_index) const {
    const Attribute positions = primitive.attribute("POSITION", 3, 3).value();
    mesh.positions.reserve(used_.size());
    Element value;
    for (const uint32_t vertex : used_) {
        if (!positions.read(vertex, value)) {
            positions.base().at(vertex);  // throws, if the fault is its own
            document_.fail("meshes", mesh_index,
                           "a morph target is not finite, or is far too large");
        }
        mesh.positions.push_back({value[0], value[1], value[2]});
    }
}

void MeshReader::read_uvs(std::vector<Vec2>& uvs, const Primitive& primitive, int set) const {
    gather(primitive.attribute(fmt::format("TEXCOORD_{}", set), 2, 2), {}, "texture coordinates",
           [&](const Element& e) { uvs.push_back({float(e[0]), float(e[1])}); });
}

/// Colours that are all white, and alphas that are all 1, are left out.
void MeshReader::read_colours(Mesh& mesh, const Primitive& primitive) const {
    gather(primitive.attribute("COLOR_0", 3, 4), {1, 1, 1, 1}, "vertex colours",
           [&](const Element& e) {
               mesh.colours.push_back(min(max(first_three(e), splat(0)), splat(1)));
               mesh.alphas.push_back(float(std::clamp(e[3], 0.0, 1.0)));
           });
    if (std::ranges::count(mesh.colours, splat(1)) == std::ssize(used_))
        mesh.colours = std::vector<Rgb>();
    if (std::ranges::count(mesh.alphas, 1.0F) == std::ssize(used_))
        mesh.alphas = std::vector<float>();
}

/// glTF ignores the tangents of a primitive that has no normals.
void MeshReader::read_tangents(Mesh& mesh, const Primitive& primitive, Value source) const {
    const Value accessor = document_.get("accessors", source["attributes"]["TANGENT"].index());
    if (!accessor || mesh.normals.empty()) return;
    if (accessor["type"].text() != "VEC4")
        return document_.warn("tangents that lack their fourth number were replaced");
    gather(primitive.attribute("TANGENT", 4, 4), {}, "tangents", [&](const Element& e) {
        mesh.tangents.push_back({first_three(e), e[3] < 0 ? -1.0F : 1.0F});
    });
}

Mesh MeshReader::read_primitive(int mesh_index, Value source, const Pose& pose) {
    const Primitive primitive(document_, source, pose.weights);
    const int material = materials_.material_of(source);
    Mesh mesh{.positions = {},
              .triangles = primitive.triangles(mesh_index),
              .faces_by_winding = true,
              .smooth_terminator = true};
    keep_used_vertices(mesh, primitive.vertex_count());
    read_positions(mesh, primitive, mesh_index);
    gather(primitive.attribute("NORMAL", 3, 3), {std::nan("")}, "normals",
           [&](const Element& e) { mesh.normals.push_back(first_three(e)); });
    mend_normals(mesh);
    const std::vector<int> sets = uv_sets_of(document_.get("materials", material));
    for (const int set : sets)
        read_uvs(set == sets[0] ? mesh.uvs : mesh.second_uvs, primitive, set);
    read_colours(mesh, primitive);
    const bool wants_tangents = needs_tangents(document_.get("materials", material));
    if (wants_tangents) read_tangents(mesh, primitive, source);
    if (pose.joints != nullptr) apply_skin(mesh, primitive, used_, *pose.joints);
    if (wants_tangents && mesh.tangents.empty()) generate_tangents(mesh, mesh.uvs);
    return mesh;
}

}  // namespace rekindle::gltf
