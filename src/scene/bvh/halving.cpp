#include "scene/bvh/halving.h"

#include <algorithm>
#include <bit>

#include "scene/bvh/pieces.h"

namespace rekindle::bvh {
namespace {

/// Orders the leaves, and returns how many go to the left child.
size_t halve_leaves(std::span<BinaryNode> leaves, int depth) {
    const size_t half = leaves.size() / 2;
    if (leaves.size() == 2) return 1;
    if (depth + int(std::bit_width(leaves.size() - 1)) >= max_split_height) return half;
    Box centres;
    for (const BinaryNode& leaf : leaves) centres.extend(leaf.box().centre());
    const int axis = centres.longest_axis();
    const float middle = centres.centre()[axis];
    const auto right = std::ranges::partition(
        leaves, [&](const BinaryNode& leaf) { return leaf.box().centre()[axis] < middle; });
    const size_t left = leaves.size() - right.size();
    return left > 0 && !right.empty() ? left : half;
}

/// Returns the root over `count` leaves from the `first` on.
uint32_t grow_over(BinaryTree& tree, uint32_t first, uint32_t count, int depth) {
    if (count == 1) return tree.capacity + first;
    const auto on_left = uint32_t(halve_leaves({&tree.nodes[tree.capacity + first], count}, depth));
    const uint32_t left = grow_over(tree, first, on_left, depth + 1);
    const uint32_t right = grow_over(tree, first + on_left, count - on_left, depth + 1);
    const uint32_t index = first + on_left;  // no other node divides the leaves there
    tree.nodes[index] =
        BinaryNode::inner(join(tree.nodes[left].box(), tree.nodes[right].box()), left, right);
    return index;
}

}  // namespace

BinaryTree build_by_halving(std::span<const Primitive> primitives) {
    const auto count = uint32_t(primitives.size());
    BinaryTree tree{std::make_unique_for_overwrite<BinaryNode[]>(2 * size_t(count)), count, 0};
    for (uint32_t i = 0; i < count; ++i) {
        tree.nodes[count + i] = BinaryNode::leaf(box_of(primitives[i]), i);
    }
    tree.root = grow_over(tree, 0, count, 0);
    return tree;
}

}  // namespace rekindle::bvh
