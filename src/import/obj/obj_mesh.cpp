#include "import/obj/obj_mesh.h"

#include <algorithm>
#include <bit>

#include "core/huge_pages.h"
#include "import/mesh_edits.h"
#include "scene/shapes.h"

namespace rekindle {
namespace {

/// Numbers distinct corners in the order of their first use. It is a hash table with open
/// addressing, because `std::unordered_map` would allocate for each of millions of corners.
class CornerNumbers {
public:
    explicit CornerNumbers(size_t triangles)
        : slots_(std::bit_ceil(4 * triangles + 1), ObjCorner::none) {}

    uint32_t number(const ObjCorner& corner) {
        constexpr uint64_t odd = 0x9E3779B97F4A7C15;
        constexpr size_t stride = 0x9E3779B1;  // to jump out of a run of positions
        const uint64_t hash = ((corner.position * odd + corner.uv) * odd + corner.normal) * odd;
        // Most positions have one corner, and neighbours come together, so that is tried first.
        for (size_t slot = corner.position, next = hash >> 32;; slot = next += stride) {
            uint32_t& entry = slots_[slot & (slots_.size() - 1)];
            if (entry == ObjCorner::none) {
                entry = uint32_t(corners_.size());
                corners_.push_back(corner);
            }
            if (corners_[entry] == corner) return entry;
        }
    }

    const std::vector<ObjCorner>& corners() const { return corners_; }

private:
    std::vector<uint32_t> slots_;
    std::vector<ObjCorner> corners_;
};

/// The values that one of the corners' indices picks, or nothing if no corner has that index.
template <typename Value>
std::vector<Value> gather(const std::vector<ObjCorner>& corners, uint32_t ObjCorner::* index,
                          const std::vector<Value>& values) {
    const auto has_index = [&](const ObjCorner& c) { return c.*index != ObjCorner::none; };
    if (std::ranges::none_of(corners, has_index)) return {};
    std::vector<Value> gathered;
    make_room(gathered, corners.size());
    for (const ObjCorner& corner : corners) {
        gathered.push_back(has_index(corner) ? values[corner.*index] : Value{});
    }
    return gathered;
}

}  // namespace

Mesh make_mesh(const ObjFile& obj, std::span<const ObjTriangle> triangles) {
    CornerNumbers numbers(triangles.size());
    Mesh mesh;
    make_room(mesh.triangles, triangles.size());
    for (const ObjTriangle& triangle : triangles) {
        const auto& [a, b, c] = triangle.corners;
        mesh.triangles.push_back({numbers.number(a), numbers.number(b), numbers.number(c)});
    }
    mesh.positions = gather(numbers.corners(), &ObjCorner::position, obj.positions);
    mesh.normals = gather(numbers.corners(), &ObjCorner::normal, obj.normals);
    mesh.uvs = gather(numbers.corners(), &ObjCorner::uv, obj.uvs);
    if (!obj.colours.empty()) {
        mesh.colours = gather(numbers.corners(), &ObjCorner::position, obj.colours);
    }
    mend_normals(mesh);
    return mesh;
}

void flip_uvs(Mesh& mesh) {
    for (Vec2& uv : mesh.uvs) uv.y = 1 - uv.y;
}

void apply_smoothing_groups(ObjFile& obj) {
    const auto needs_normals = [](const ObjTriangle& triangle) {
        return triangle.smoothing_group != 0 && triangle.corners[0].normal == ObjCorner::none;
    };
    // A mesh with a vertex for each pair of position and group has the normals that we want.
    CornerNumbers numbers(std::ranges::count_if(obj.triangles, needs_normals));
    Mesh groups;
    for (ObjTriangle& triangle : obj.triangles) {
        if (!needs_normals(triangle)) continue;
        auto& vertices = groups.triangles.emplace_back();
        for (size_t i = 0; i < 3; ++i) {
            ObjCorner& corner = triangle.corners[i];
            vertices[i] =
                numbers.number({.position = corner.position, .normal = triangle.smoothing_group});
            corner.normal = uint32_t(obj.normals.size()) + vertices[i];
        }
    }
    groups.positions = gather(numbers.corners(), &ObjCorner::position, obj.positions);
    smooth_normals(groups);
    obj.normals.insert(obj.normals.end(), groups.normals.begin(), groups.normals.end());
}

}  // namespace rekindle
