#include "import/gltf/nodes.h"

#include <fmt/core.h>

#include "import/gltf/rules.h"

namespace rekindle::gltf {
namespace {

constexpr std::array<double, 4> no_rotation{0, 0, 0, 1};

/// The quaternion is x, y, z, w. Files round it, so its length does not count.
Transform compose(const Document& document, Vec3d translation, const double* quaternion,
                  Vec3d scale) {
    const Vec3d axis{quaternion[0], quaternion[1], quaternion[2]};
    const double w = quaternion[3];
    const double squared_length = dot(axis, axis) + w * w;
    if (!std::isnormal(squared_length)) {
        document.warn("rotations that are all zeros were ignored");
        return compose(document, translation, no_rotation.data(), scale);
    }
    const auto turn = [&](Vec3d v) {
        return v + cross(axis, cross(axis, v) + v * w) * (2 / squared_length);
    };
    return Transform{turn({scale.x, 0, 0}), turn({0, scale.y, 0}), turn({0, 0, scale.z}),
                     translation};
}

Vec3d vector_or(Value list, Vec3d fallback) {
    return list ? Vec3d{list[0].number(), list[1].number(), list[2].number()} : fallback;
}

Transform local_transform(const Document& document, int index) {
    const Value node = document.get("nodes", index);
    if (const Value matrix = node["matrix"]) return from_matrix(matrix.numbers().data());
    const std::vector<double> rotation = node["rotation"].numbers();
    return compose(document, vector_or(node["translation"], {}),
                   rotation.empty() ? no_rotation.data() : rotation.data(),
                   vector_or(node["scale"], {1, 1, 1}));
}

/// Throws if a node has two parents. With one each, no node is reached twice, so the work is in
/// proportion to the file.
std::vector<int> find_parents(const Document& document) {
    const Value nodes = document.root()["nodes"];
    std::vector<int> parents(nodes.size(), none);
    for (int parent = 0; parent < nodes.size(); ++parent) {
        for (const int child : nodes[parent]["children"].indices()) {
            if (parents[child] != none) {
                document.fail("nodes", child,
                              fmt::format("it is a child of nodes[{}] and again of nodes[{}], but "
                                          "nodes may have neither two parents nor a cycle",
                                          parents[child], parent));
            }
            parents[child] = parent;
        }
    }
    return parents;
}

/// All nodes, each after its parent.
std::vector<int> parents_first(const Document& document, const std::vector<int>& parents) {
    std::vector<int> order;
    for (int node = 0; node < std::ssize(parents); ++node) {
        if (parents[node] == none) order.push_back(node);
    }
    std::vector<bool> reached(parents.size());
    for (size_t i = 0; i < order.size(); ++i) {
        reached[order[i]] = true;
        const std::vector<int> children = document.get("nodes", order[i])["children"].indices();
        order.insert(order.end(), children.begin(), children.end());
    }
    if (order.size() == parents.size()) return order;

    auto node = int(std::find(reached.begin(), reached.end(), false) - reached.begin());
    for (; !reached[node]; node = parents[node]) reached[node] = true;
    document.fail("nodes", node, "it is its own descendant, through a cycle of children");
}

}  // namespace

Hierarchy read_hierarchy(const Document& document) {
    const Value scenes = document.root()["scenes"];
    const std::vector<int> parents = find_parents(document);
    std::vector<bool> shown(parents.size(), scenes.size() == 0);
    if (scenes.size() > 0) {
        const int scene = document.root()["scene"].integer(0);
        for (const int root : scenes[scene]["nodes"].indices()) shown[root] = true;
        if (scenes.size() > 1) {
            document.warn(
                fmt::format("of its {} scenes, only scenes[{}] is shown", scenes.size(), scene));
        }
    }

    Hierarchy hierarchy{
        std::vector<Transform>(parents.size()), {}, std::vector<bool>(parents.size())};
    for (const int node : parents_first(document, parents)) {
        Transform& to_world = hierarchy.to_world[node] = local_transform(document, node);
        const Value visible =
            document.get("nodes", node).extension("KHR_node_visibility")["visible"];
        hierarchy.hidden[node] = visible && !visible.flag();
        if (const int parent = parents[node]; parent != none) {
            if (hierarchy.hidden[parent]) hierarchy.hidden[node] = true;
            to_world = hierarchy.to_world[parent] * to_world;
            if (shown[parent]) shown[node] = true;
        }
        for (const Vec3d column : {to_world.x, to_world.y, to_world.z, to_world.origin}) {
            if (!(length(column) <= largest_number)) {
                document.fail("nodes", node, "with its parents', its transform is far too large");
            }
        }
    }
    for (int node = 0; node < std::ssize(shown); ++node) {
        if (shown[node]) hierarchy.shown.push_back(node);
    }
    return hierarchy;
}

Copies::Copies(Document& document, int node) : document_(&document) {
    const Value attributes =
        document.get("nodes", node).extension("EXT_mesh_gpu_instancing")["attributes"];
    const auto open = [&](std::optional<Accessor>& slot, const char* name, int components) {
        if (!attributes[name]) return;
        const Accessor accessor(document, attributes[name].index(), name, components);
        if (has_instances()) accessor.expect_size(size_);
        size_ = accessor.size();
        slot = accessor;
    };
    open(translations_, "TRANSLATION", 3);
    open(rotations_, "ROTATION", 4);
    open(scales_, "SCALE", 3);
    if (attributes["_COLOR_0"]) document.warn("the colours of instances were ignored");
}

Transform Copies::at(size_t i) const {
    return compose(*document_, translations_ ? translations_->vector(i) : Vec3d{},
                   rotations_ ? rotations_->at(i).data() : no_rotation.data(),
                   scales_ ? scales_->vector(i) : Vec3d{1, 1, 1});
}

std::vector<Transform> read_joints(Document& document, int skin, const Hierarchy& hierarchy) {
    const Value source = document.get("skins", skin);
    std::vector<Transform> joints;
    joints.reserve(source["joints"].size());
    for (const int node : source["joints"].indices()) joints.push_back(hierarchy.to_world[node]);
    const int matrices = source["inverseBindMatrices"].index();
    if (matrices == none) return joints;

    const Accessor inverses(document, matrices, "inverseBindMatrices", 16);
    if (inverses.size() < joints.size()) inverses.expect_size(joints.size());
    for (size_t i = 0; i < joints.size(); ++i) {
        joints[i] = joints[i] * from_matrix(inverses.at(i).data());
    }
    return joints;
}

}  // namespace rekindle::gltf
