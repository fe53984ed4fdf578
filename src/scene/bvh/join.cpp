#include "scene/bvh/join.h"

#include <algorithm>

#include "scene/bvh/encode.h"
#include "scene/bvh/slots.h"

namespace rekindle::bvh {
namespace {

struct BoxedTree {
    Box box;
    const FinishedTree* tree;
};

using Bunch = std::span<BoxedTree>;

/// The node's whole grid, which holds all that lies beneath it with its margins.
Box grid_of(const BvhNode& node) {
    Box box{to_float4(node.origin), {}};
    for (int axis = 0; axis < 3; ++axis) {
        box.high[axis] =
            std::nextafter(float(node.origin[axis] + 255.0 * node.cell()[axis]), infinity);
    }
    return box;
}

/// Cuts the trees into at most `parts` bunches of about equal size, across their longest spread.
void cut_into_bunches(Bunch trees, size_t parts, std::vector<Bunch>& bunches) {
    if (parts == 1 || trees.size() == 1) return bunches.push_back(trees);
    Box centres;
    for (const BoxedTree& tree : trees) centres.extend(tree.box.centre());
    const int axis = centres.longest_axis();
    const size_t left = std::max<size_t>(trees.size() * (parts / 2) / parts, 1);
    std::ranges::nth_element(trees, trees.begin() + ptrdiff_t(left), {},
                             [&](const BoxedTree& tree) { return tree.box.centre()[axis]; });
    cut_into_bunches(trees.first(left), parts / 2, bunches);
    cut_into_bunches(trees.subspan(left), parts - parts / 2, bunches);
}

/// Returns a node at this level with one child for each bunch, and appends those to `joined`.
BvhNode join_bunches(const std::vector<Bunch>& bunches, int level, JoinedTree& joined) {
    Children children;
    for (uint32_t i = 0; i < bunches.size(); ++i) {
        children[i].binary_node = i;
        for (const BoxedTree& tree : bunches[i]) children[i].box.extend(tree.box);
    }
    const Children slots = assign_slots(children);
    BvhNode node = encode_node(slots);
    node.first_child = uint32_t(joined.nodes.size());
    joined.nodes.resize(joined.nodes.size() + bunches.size());

    uint32_t index = node.first_child;
    for (const Child& slot : slots) {
        if (!slot.is_node()) continue;
        const Bunch bunch = bunches[slot.binary_node];
        if (bunch.size() == 1) {
            joined.depth = std::max(joined.depth, level + bunch[0].tree->depth);
            joined.nodes[index++] = bunch[0].tree->root;
            continue;
        }
        std::vector<Bunch> smaller;
        cut_into_bunches(bunch, 8, smaller);
        const BvhNode inner = join_bunches(smaller, level + 1, joined);
        joined.own_nodes.push_back(index);
        joined.nodes[index++] = inner;
    }
    return node;
}

}  // namespace

int depth_of(std::span<const BvhNode> nodes) {
    int depth = 0;
    for (size_t count = 1; count > 0; ++depth) {
        const std::span level = nodes.first(count);
        nodes = nodes.subspan(count);
        count = 0;
        for (const BvhNode& node : level) count += popcount(node.contents & 0xff);
    }
    return depth;
}

void JoinedTree::move_to(uint32_t first) {
    if (nodes.empty()) return;
    root.first_child += first;
    for (const uint32_t index : own_nodes) nodes[index].first_child += first;
}

JoinedTree join_trees(std::span<const FinishedTree> trees) {
    if (trees.empty()) return {};
    if (trees.size() == 1) return {trees[0].root, {}, trees[0].depth, {}};
    std::vector<BoxedTree> boxed;
    for (const FinishedTree& tree : trees) boxed.push_back({grid_of(tree.root), &tree});
    std::vector<Bunch> bunches{Bunch(boxed).first(1)};
    cut_into_bunches(Bunch(boxed).subspan(1), 7, bunches);
    JoinedTree joined;
    joined.root = join_bunches(bunches, 1, joined);
    return joined;
}

}  // namespace rekindle::bvh
