#include "scene/near_lights.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace rekindle {
namespace {

Bounds box_around(Vec3 centre, Vec3 reach) { return {centre - reach, centre + reach}; }

Bounds box_of_light(const Primitive& primitive) {
    const auto& [a, id, b, surface, c, kind] = primitive;
    if (kind == PrimitiveKind::Sphere) return box_around(a, splat(b.x));
    if (kind == PrimitiveKind::Disk) {
        return box_around(a, {std::hypot(b.x, c.x), std::hypot(b.y, c.y), std::hypot(b.z, c.z)});
    }
    if (kind == PrimitiveKind::Cylinder) {
        return box_around(fma(b, 0.5F, a), fma(abs(b), 0.5F, splat(length(c))));
    }
    return {min(min(a, b), c), max(max(a, b), c)};
}

/// The box of each set of triangles that hang together by their corners.
std::vector<Bounds> connected_pieces(std::span<const Primitive> triangles) {
    std::vector<std::pair<std::array<float, 3>, uint32_t>> corners;
    corners.reserve(3 * triangles.size());
    for (uint32_t i = 0; i < triangles.size(); ++i) {
        for (const Vec3 corner : {triangles[i].a, triangles[i].b, triangles[i].c}) {
            corners.push_back({{corner.x, corner.y, corner.z}, i});
        }
    }
    std::ranges::sort(corners);

    std::vector<uint32_t> parent(triangles.size());
    std::iota(parent.begin(), parent.end(), 0);
    const auto root_of = [&](uint32_t triangle) {
        while (parent[triangle] != triangle) triangle = parent[triangle] = parent[parent[triangle]];
        return triangle;
    };
    for (size_t i = 1; i < corners.size(); ++i) {
        if (corners[i].first != corners[i - 1].first) continue;
        parent[root_of(corners[i].second)] = root_of(corners[i - 1].second);
    }

    std::vector<Bounds> pieces(triangles.size());
    for (uint32_t i = 0; i < triangles.size(); ++i) {
        pieces[root_of(i)].extend(box_of_light(triangles[i]));
    }
    std::erase_if(pieces, [](const Bounds& piece) { return piece.empty(); });
    return pieces;
}

}  // namespace

uint32_t count_lamps(std::span<const Primitive> shape, uint32_t most) {
    if (shape.size() <= 1 || most <= 1) return min(uint32_t(shape.size()), most);
    std::vector<Bounds> pieces = connected_pieces(shape);
    std::ranges::sort(pieces, std::greater{}, [](const Bounds& piece) {
        return std::tuple(sum(piece.size()), piece.low.x, piece.low.y, piece.low.z);
    });
    std::vector<Bounds> lamps;
    for (const Bounds& piece : pieces) {
        const auto overlapped = std::ranges::find_if(lamps, [&](const Bounds& lamp) {
            return !Bounds{max(lamp.low, piece.low), min(lamp.high, piece.high)}.empty();
        });
        if (overlapped != lamps.end()) {
            overlapped->extend(piece);
            continue;
        }
        lamps.push_back(piece);
        if (lamps.size() == most) break;
    }
    return uint32_t(lamps.size());
}

NearLight near_light(const Primitive& primitive, uint32_t flags) {
    const auto& [a, id, b, surface, c, kind] = primitive;
    const bool flat = kind == PrimitiveKind::Triangle || kind == PrimitiveKind::Disk;
    if (!flat || (flags & Surface::EmitsBothSides) != 0) return {box_of_light(primitive)};
    const Vec3 front = normalize(kind == PrimitiveKind::Disk ? cross(b, c) : cross(b - a, c - a));
    return {box_of_light(primitive), (flags & Surface::Flipped) != 0 ? -front : front, 0};
}

NearLight near_light(const DeltaLight& light) {
    const Bounds box{light.position, light.position};
    if (light.kind != DeltaLight::Kind::Spot) return {box};
    return {box, light.axes.z, light.cutoff_angle - pi / 2};
}

}  // namespace rekindle
