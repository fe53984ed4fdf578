#include "import/gltf/nodes.h"

#include <fmt/core.h>

#include "import/gltf/rules.h"

namespace rekindle::gltf {
namespace {

constexpr int no_parent = -1;
constexpr std::array<double, 4> no_rotation{0, 0, 0, 1};

/// The quaternion is x, y, z, w. Files round it, so its length does not count, unless it is zero.
std::optional<Transform> compose(Vec3d translation, const double* quaternion, Vec3d scale) {
    const Vec3d axis{quaternion[0], quaternion[1], quaternion[2]};
    const double w = quaternion[3];
    const double squared_length = dot(axis, axis) + w * w;
    if (!std::isnormal(squared_length)) return std::nullopt;
    const auto turn = [&](Vec3d v) {
        return v + cross(axis, cross(axis, v) + v * w) * (2 / squared_length);
    };
    return Transform{turn({scale.x, 0, 0}), turn({0, scale.y, 0}), turn({0, 0, scale.z}),
                     translation};
}

Vec3d vector_or(const std::vector<double>& numbers, Vec3d fallback) {
    return numbers.empty() ? fallback : Vec3d{numbers[0], numbers[1], numbers[2]};
}

Transform local_transform(const Document& document, int index) {
    const tinygltf::Node& node = document.model().nodes[index];
    if (!node.matrix.empty()) return from_matrix(node.matrix.data());
    const auto transform =
        compose(vector_or(node.translation, {}),
                node.rotation.empty() ? no_rotation.data() : node.rotation.data(),
                vector_or(node.scale, {1, 1, 1}));
    if (!transform) document.fail("nodes", index, "its rotation is all zeros");
    return *transform;
}

/// With one parent each, no node is reached twice, so the work is in proportion to the file.
std::vector<int> find_parents(const Document& document) {
    const auto& nodes = document.model().nodes;
    std::vector<int> parents(nodes.size(), no_parent);
    for (int parent = 0; parent < std::ssize(nodes); ++parent) {
        for (const int child : nodes[parent].children) {
            if (parents[child] != no_parent) {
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
        if (parents[node] == no_parent) order.push_back(node);
    }
    std::vector<bool> reached(parents.size());
    for (size_t i = 0; i < order.size(); ++i) {
        reached[order[i]] = true;
        const std::vector<int>& children = document.model().nodes[order[i]].children;
        order.insert(order.end(), children.begin(), children.end());
    }
    if (order.size() == parents.size()) return order;

    auto node = int(std::find(reached.begin(), reached.end(), false) - reached.begin());
    for (; !reached[node]; node = parents[node]) reached[node] = true;
    document.fail("nodes", node, "it is its own descendant, through a cycle of children");
}

}  // namespace

Hierarchy read_hierarchy(const Document& document) {
    const tinygltf::Model& model = document.model();
    const std::vector<int> parents = find_parents(document);
    std::vector<bool> shown(parents.size(), model.scenes.empty());
    if (!model.scenes.empty()) {
        const int scene = std::max(model.defaultScene, 0);
        for (const int root : model.scenes[scene].nodes) shown[root] = true;
        if (model.scenes.size() > 1) {
            document.warn(fmt::format("of its {} scenes, only scenes[{}] is shown",
                                      model.scenes.size(), scene));
        }
    }

    Hierarchy hierarchy{std::vector<Transform>(parents.size()), {}};
    for (const int node : parents_first(document, parents)) {
        Transform& to_world = hierarchy.to_world[node] = local_transform(document, node);
        if (const int parent = parents[node]; parent != no_parent) {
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

Copies::Copies(Document& document, int node) : document_(&document), node_(node) {
    const tinygltf::Value& instancing =
        extension(document.model().nodes[node].extensions, "EXT_mesh_gpu_instancing");
    const tinygltf::Value& attributes = instancing.Get("attributes");
    const auto open = [&](std::optional<Accessor>& slot, const char* name, int components) {
        if (!attributes.Has(name)) return;
        const Accessor accessor(document, attributes.Get(name).GetNumberAsInt(), name, components);
        if (listed()) accessor.expect_size(size_);
        size_ = accessor.size();
        slot = accessor;
    };
    open(translations_, "TRANSLATION", 3);
    open(rotations_, "ROTATION", 4);
    open(scales_, "SCALE", 3);
    if (attributes.Has("_COLOR_0")) document.warn("the colours of instances were ignored");
}

Transform Copies::at(size_t i) const {
    const auto transform = compose(translations_ ? translations_->vector(i) : Vec3d{},
                                   rotations_ ? rotations_->at(i).data() : no_rotation.data(),
                                   scales_ ? scales_->vector(i) : Vec3d{1, 1, 1});
    if (!transform) {
        document_->fail("nodes", node_, fmt::format("the rotation of instance {} is all zeros", i));
    }
    return *transform;
}

std::vector<Transform> read_joints(Document& document, int skin, const Hierarchy& hierarchy) {
    const tinygltf::Skin& source = document.model().skins[skin];
    std::vector<Transform> joints;
    joints.reserve(source.joints.size());
    for (const int node : source.joints) joints.push_back(hierarchy.to_world[node]);
    if (source.inverseBindMatrices < 0) return joints;

    const Accessor inverses(document, source.inverseBindMatrices, "inverseBindMatrices", 16);
    if (inverses.size() < joints.size()) inverses.expect_size(joints.size());
    for (size_t i = 0; i < joints.size(); ++i) {
        joints[i] = joints[i] * from_matrix(inverses.at(i).data());
    }
    return joints;
}

}  // namespace rekindle::gltf
