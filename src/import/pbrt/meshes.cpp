#include <numeric>

#include "import/pbrt/geometry.h"
#include "import/pbrt/subdivision.h"
#include "rekindle/shapes.h"

namespace rekindle::pbrt {
namespace {

/// With no triangles yet.
Mesh read_vertices(const Statement& shape) {
    const std::span<const double> p = shape.numbers("P", 3);
    const std::span<const double> n = shape.numbers("N", 3);
    const std::string_view uv_key = shape.has("st") ? "st" : "uv";
    const std::span<const double> uv = shape.numbers(uv_key, 2);
    if (p.empty()) shape.fail("P", "is missing");
    const size_t count = p.size() / 3;
    if (!n.empty() && n.size() != 3 * count) shape.fail("N", "must be as many as \"P\"");
    if (!uv.empty() && uv.size() != 2 * count) shape.fail(uv_key, "must be as many as \"P\"");
    Mesh mesh;
    for (size_t i = 0; i < count; ++i) {
        mesh.positions.push_back({p[3 * i], p[3 * i + 1], p[3 * i + 2]});
        if (!n.empty()) mesh.normals.push_back(to_float({n[3 * i], n[3 * i + 1], n[3 * i + 2]}));
        if (!uv.empty()) mesh.uvs.push_back({float(uv[2 * i]), float(uv[2 * i + 1])});
    }
    return mesh;
}

/// A mesh of one face needs no indices.
template <size_t Corners>
std::vector<std::array<uint32_t, Corners>> read_faces(const Statement& shape, size_t vertices) {
    const std::span<const double> indices = shape.numbers("indices", Corners);
    std::vector<std::array<uint32_t, Corners>> faces(indices.size() / Corners);
    if (!shape.has("indices")) {
        if (vertices != Corners) shape.fail("indices", "is missing");
        auto& only = faces.emplace_back();
        std::iota(only.begin(), only.end(), 0);
    }
    for (size_t i = 0; i < indices.size(); ++i) {
        const double index = indices[i];
        if (index < 0 || index >= double(vertices) || index != std::floor(index)) {
            shape.fail("indices", "must be whole numbers from 0 to " +
                                      std::to_string(vertices - 1) + ", and element " +
                                      std::to_string(i) + " is not");
        }
        faces[i / Corners][i % Corners] = uint32_t(index);
    }
    return faces;
}

using Patch = std::array<uint32_t, 4>;

template <typename Value>
Value bilinear(const std::vector<Value>& values, const Patch& patch, Vec2 at) {
    return (values[patch[0]] * (1 - at.x) + values[patch[1]] * at.x) * (1 - at.y) +
           (values[patch[2]] * (1 - at.x) + values[patch[3]] * at.x) * at.y;
}

}  // namespace

void add_grid(Mesh& mesh, uint32_t columns, uint32_t rows) {
    const uint32_t first = uint32_t(mesh.positions.size()) - (columns + 1) * (rows + 1);
    for (uint32_t row = 0; row < rows; ++row) {
        for (uint32_t column = 0; column < columns; ++column) {
            const uint32_t low = first + row * (columns + 1) + column;
            const uint32_t high = low + columns + 1;
            mesh.triangles.push_back({low, low + 1, high + 1});
            mesh.triangles.push_back({low, high + 1, high});
        }
    }
}

void GeometryReader::count(double triangles, const Place& place) {
    triangles_ += uint64_t(std::min(triangles, 1e18));
    limit_.check(triangles_, place);
    limits::triangles.check(triangles_, place);
}

Mesh GeometryReader::read_mesh(const Statement& shape) {
    shape.ignore({"faceIndices", "scheme"});
    if (shape.type == "bilinearmesh") return read_patches(shape);
    Mesh mesh = read_vertices(shape);
    mesh.triangles = read_faces<3>(shape, mesh.positions.size());
    count(double(std::max(mesh.triangles.size(), mesh.positions.size())), shape.place);
    if (shape.type == "trianglemesh" || mesh.triangles.empty()) return mesh;

    const int levels = shape.integer(shape.has("nlevels") ? "nlevels" : "levels", 0, 3);
    count(double(mesh.triangles.size()) * (std::pow(4, levels) - 1), shape.place);
    mesh = subdivide(std::move(mesh), levels);
    flip_mesh(mesh);  // in pbrt, this surface's front is where its corners run clockwise
    smooth_normals(mesh);
    return mesh;
}

Mesh GeometryReader::read_patches(const Statement& shape) {
    const Mesh corners = read_vertices(shape);
    const std::vector<Vec3d>& p = corners.positions;
    count(double(p.size()), shape.place);
    Mesh mesh;
    for (const Patch& patch : read_faces<4>(shape, p.size())) {
        const Vec3d u = p[patch[1]] - p[patch[0]];
        const Vec3d v = p[patch[2]] - p[patch[0]];
        const Vec3d twist = p[patch[3]] - p[patch[2]] - u;  // zero for a parallelogram
        const double tolerance = 1e-4 * (length(u) + length(v));
        if (std::abs(dot(twist, normalize(cross(u, v)))) > tolerance) {
            builder_.warn(shape.place, "a curved bilinear patch became 32 triangles");
        }
        const uint32_t steps = length(twist) > tolerance ? 4 : 1;
        count(2.0 * steps * steps, shape.place);
        for (uint32_t row = 0; row <= steps; ++row) {
            for (uint32_t column = 0; column <= steps; ++column) {
                const Vec2 at{float(column) / float(steps), float(row) / float(steps)};
                mesh.positions.push_back(bilinear(p, patch, at));
                mesh.uvs.push_back(corners.uvs.empty() ? at : bilinear(corners.uvs, patch, at));
                if (!corners.normals.empty())
                    mesh.normals.push_back(bilinear(corners.normals, patch, at));
            }
        }
        add_grid(mesh, steps, steps);
    }
    return mesh;
}

}  // namespace rekindle::pbrt
