#include "scene/bvh/build.h"

#include "core/huge_pages.h"
#include "scene/bvh/encode.h"
#include "scene/bvh/halving.h"
#include "scene/bvh/pieces.h"
#include "scene/bvh/reinsert.h"
#include "scene/bvh/slots.h"

namespace rekindle {
namespace bvh {
namespace {

/// The wide nodes, with indices in place of primitives. Those are copied only after the binary
/// tree is gone, which lowers the peak of memory.
struct WideTree {
    std::vector<BvhNode> nodes;
    std::vector<uint32_t> primitives;
};

void add_margins(BinaryTree& tree, std::span<const Primitive> primitives) {
    const auto at_leaf = [&](uint32_t index) {
        BinaryNode& leaf = tree.nodes[index];
        leaf.set_box(with_margin(leaf.box(), primitives[leaf.primitive()]));
        return leaf.box();
    };
    fold(tree, at_leaf, [&](uint32_t index, const Box& left, const Box& right) {
        tree.nodes[index].set_box(join(left, right));
        return join(left, right);
    });
}

/// What a wide node refers to, in the order of the bits of its `contents`: first binary nodes, then
/// primitives.
using Members = std::array<uint32_t, size_t{8} * max_leaf_primitives>;

Members members_of(const Children& slots) {
    Members members{};
    int count = 0;
    for (const Child& child : slots) {
        if (child.is_node()) members[count++] = child.binary_node;
    }
    for (int k = 0; k < max_leaf_primitives; ++k) {
        for (const Child& child : slots) {
            if (k < child.leaf.count) members[count++] = child.leaf.indices[k];
        }
    }
    return members;
}

/// Tells a level's nodes where their members go, and returns the binary nodes of the next level.
std::vector<uint32_t> link_level(WideTree& tree, size_t first, const Members* members) {
    const std::span nodes = std::span(tree.nodes).subspan(first);
    size_t children = 0;
    size_t primitives = tree.primitives.size();
    for (BvhNode& node : nodes) {
        node.first_child = uint32_t(tree.nodes.size() + children);
        node.first_primitive = uint32_t(primitives);
        children += popcount(node.contents & 0xff);
        primitives += popcount(node.contents >> 8);
    }
    std::vector<uint32_t> sources(children);
    tree.primitives.resize(primitives);
#pragma omp parallel for if (nodes.size() >= least_parallel_work)
    for (size_t i = 0; i < nodes.size(); ++i) {
        const BvhNode& node = nodes[i];
        const int inner = popcount(node.contents & 0xff);
        std::copy_n(members[i].begin(), inner,
                    sources.begin() + ptrdiff_t(node.first_child - tree.nodes.size()));
        std::copy_n(members[i].begin() + inner, popcount(node.contents >> 8),
                    tree.primitives.begin() + node.first_primitive);
    }
    return sources;
}

/// Lays the nodes out level by level. So the upper levels, which every ray visits, lie together,
/// and so do a node's children and their children.
WideTree widen(const BinaryTree& binary, std::span<const Primitive> all_primitives) {
    const Collapse collapse(binary, all_primitives);
    WideTree tree;
    // A fine mesh needs about this much, and growing would copy it all on one thread.
    reserve_more(tree.nodes, all_primitives.size() / 4);
    reserve_more(tree.primitives, binary.capacity);
    std::vector<uint32_t> sources{binary.root};
    for (int level = 1; !sources.empty(); ++level) {
        const size_t first = tree.nodes.size();
        tree.nodes.resize(first + sources.size());
        const auto members = std::make_unique_for_overwrite<Members[]>(sources.size());
#pragma omp parallel for schedule(dynamic, 32) if (8 * sources.size() >= least_parallel_work)
        for (size_t i = 0; i < sources.size(); ++i) {
            const Children slots = assign_slots(collapse.children_of(sources[i], level));
            tree.nodes[first + i] = encode_node(slots);
            members[i] = members_of(slots);
        }
        sources = link_level(tree, first, members.get());
    }
    return tree;
}

WideTree build_wide_tree(std::span<const Primitive> primitives, BuildEffort effort) {
    if (primitives.empty()) return {{BvhNode{}}, {}};
    const bool thorough = effort == BuildEffort::Thorough;
    BinaryTree binary = thorough ? build_binary_tree(primitives) : build_by_halving(primitives);
    if (thorough) reinsert_subtrees(binary);
    add_margins(binary, primitives);
    return widen(binary, primitives);
}

}  // namespace
}  // namespace bvh

Bvh build_bvh(std::span<const Primitive> primitives, BuildEffort effort) {
    bvh::WideTree tree = bvh::build_wide_tree(primitives, effort);
    Bvh result{std::move(tree.nodes), {}};
    reserve_more(result.primitives, tree.primitives.size());
    result.primitives.resize(tree.primitives.size());
#pragma omp parallel for if (tree.primitives.size() >= bvh::least_parallel_work)
    for (size_t i = 0; i < tree.primitives.size(); ++i) {
        result.primitives[i] = primitives[tree.primitives[i]];
    }
    return result;
}

uint32_t Bvh::append(const Bvh& group) {
    const auto root = uint32_t(nodes.size());
    for (BvhNode node : group.nodes) {
        node.first_child += root;
        node.first_primitive += uint32_t(primitives.size());
        nodes.push_back(node);
    }
    primitives.insert(primitives.end(), group.primitives.begin(), group.primitives.end());
    return root;
}

}  // namespace rekindle
