#include "import/gltf/back_to_back.h"

#include <algorithm>
#include <bit>

namespace rekindle::gltf {
namespace {

uint64_t hash_edge(Vec3d from, Vec3d to) {
    uint64_t hash = 1;
    for (const double coordinate : {from.x, from.y, from.z, to.x, to.y, to.z}) {
        hash = (hash ^ std::bit_cast<uint64_t>(coordinate + 0.0)) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    }
    return hash;
}

/// The same from whichever corner it starts, but not in the other direction.
uint64_t hash_loop(Vec3d a, Vec3d b, Vec3d c) {
    return hash_edge(a, b) + hash_edge(b, c) + hash_edge(c, a);
}

}  // namespace

bool has_back_to_back_triangles(std::span<const Mesh> meshes) {
    size_t count = 0;
    for (const Mesh& mesh : meshes) count += mesh.triangles.size();
    std::vector<uint64_t> keys;  // a triangle's and its reverse's differ in the lowest bit alone
    keys.reserve(count);
    for (const Mesh& mesh : meshes) {
        const std::vector<Vec3d>& p = mesh.positions;
        for (const auto& [a, b, c] : mesh.triangles) {
            const uint64_t front = hash_loop(p[a], p[b], p[c]);
            const uint64_t back = hash_loop(p[c], p[b], p[a]);
            keys.push_back(std::min(front, back) << 1 | uint64_t(front < back));
        }
    }
    std::ranges::sort(keys);
    const auto are_a_pair = [](uint64_t first, uint64_t second) { return (first ^ second) == 1; };
    return std::ranges::adjacent_find(keys, are_a_pair) != keys.end();
}

}  // namespace rekindle::gltf
