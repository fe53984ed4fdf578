// The binary tree from which the 8-wide one is made.
#pragma once

#include <array>
#include <bit>
#include <memory>
#include <span>

#include "scene/bvh/box.h"
#include "transport/bvh.h"

namespace rekindle::bvh {

/// The most edges from the root to a leaf. A wide node can always take three levels.
inline constexpr int max_binary_height = 3 * max_bvh_depth;
/// Splitting stays within this height, which leaves room to move subtrees afterwards.
inline constexpr int max_split_height = 64;

/// For fewer primitives or nodes, waking the threads takes longer than the work.
inline constexpr uint32_t least_parallel_work = 8000;

/// An inner node with two children, or a leaf with one primitive or one piece of it.
struct alignas(32) BinaryNode {
    static constexpr uint32_t none = 0xffffffffU;

    Vec3 low;
    uint32_t left;  ///< in a leaf, the primitive
    Vec3 high;
    uint32_t right;  ///< in a leaf, `none`

    static BinaryNode inner(const Box& box, uint32_t left, uint32_t right) {
        std::array corners{std::bit_cast<Int4>(box.low), std::bit_cast<Int4>(box.high)};
        corners[0][3] = int32_t(left);
        corners[1][3] = int32_t(right);
        return std::bit_cast<BinaryNode>(corners);
    }
    static BinaryNode leaf(const Box& box, uint32_t primitive) {
        return inner(box, primitive, none);
    }

    bool is_leaf() const { return right == none; }
    uint32_t primitive() const { return left; }
    Box box() const {
        // Two whole loads, less the indices, are much faster than six floats one by one.
        const auto corners = std::bit_cast<std::array<Int4, 2>>(*this);
        constexpr Int4 xyz{-1, -1, -1, 0};
        return {std::bit_cast<Float4>(corners[0] & xyz), std::bit_cast<Float4>(corners[1] & xyz)};
    }
    void set_box(const Box& box) { *this = inner(box, left, right); }
};

/// Inner nodes lie below index `capacity`, and leaves from there to twice that. Both parts have
/// gaps, which are not initialized.
struct BinaryTree {
    std::unique_ptr<BinaryNode[]> nodes;
    uint32_t capacity;
    uint32_t root;
};

/// A tree by the surface area heuristic, with spatial splits. There must be a primitive.
BinaryTree build_binary_tree(std::span<const Primitive> primitives);

/// Computes a value for each node from the leaves up, in parallel, and returns the root's. They
/// come from `at_leaf(index)` and `at_inner(index, left_value, right_value)`.
template <class AtLeaf, class AtInner>
auto fold(const BinaryTree& tree, const AtLeaf& at_leaf, const AtInner& at_inner) {
    constexpr int levels_with_tasks = 12;
    using Value = decltype(at_leaf(tree.root));
    const auto visit = [&](const auto& self, uint32_t index, int depth) -> Value {
        const BinaryNode node = tree.nodes[index];
        if (node.is_leaf()) return at_leaf(index);
        if (depth >= levels_with_tasks) {
            return at_inner(index, self(self, node.left, depth), self(self, node.right, depth));
        }
        Value left;
#pragma omp task default(shared)
        left = self(self, node.left, depth + 1);
        const Value right = self(self, node.right, depth + 1);
#pragma omp taskwait
        return at_inner(index, left, right);
    };
    Value value;
#pragma omp parallel if (tree.capacity >= least_parallel_work)
#pragma omp single
    value = visit(visit, tree.root, 0);
    return value;
}

}  // namespace rekindle::bvh
