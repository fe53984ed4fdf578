// Chooses which binary nodes become wide nodes and leaves, at the least cost by the surface area
// heuristic. This is the dynamic programme of Ylitie, Karras and Laine 2017.
#pragma once

#include <array>

#include "scene/bvh/binary_tree.h"

namespace rekindle::bvh {

/// The distinct primitives below a binary node, for as long as they fit into one leaf.
struct LeafPrimitives {
    std::array<uint32_t, max_leaf_primitives> indices{};
    int count = 0;  ///< one more than a leaf holds stands for any larger number

    bool fits() const { return count <= max_leaf_primitives; }
    void add(uint32_t primitive);
    void merge(const LeafPrimitives& other);
};

/// What stands in one slot of a wide node.
struct Child {
    Box box;
    uint32_t binary_node = BinaryNode::none;
    LeafPrimitives leaf;

    bool is_leaf() const { return leaf.count > 0; }
    bool is_node() const { return binary_node != BinaryNode::none && !is_leaf(); }
};

/// Unused entries are neither leaves nor nodes.
using Children = std::array<Child, 8>;

class Collapse {
public:
    /// The tree must outlive this object. Each instance among `primitives` gets a slot to itself.
    explicit Collapse(const BinaryTree& tree, std::span<const Primitive> primitives = {});

    /// The children of the wide node that is made from a binary node. The root's level is 1. No
    /// node lies below level `max_bvh_depth`, even where a deeper tree would be cheaper.
    Children children_of(uint32_t binary_node, int level) const;

private:
    struct Costs;

    /// The best ways to fit an inner node's subtree into slots.
    struct Choice {
        /// [n − 2]: how many of n slots go to the left child. Zero keeps the node in one slot.
        std::array<uint8_t, 7> left_slots;
        uint8_t height : 7;
        uint8_t is_leaf : 1;  ///< what the node becomes if it is kept in one slot
    };

    /// A subtree that is tiny beside its parent, like a model on a ground plane, is kept in one
    /// slot. On the parent's coarse grid its parts would all have the same box.
    Costs within(const BinaryNode& parent, uint32_t index, Costs costs);
    Costs choose(uint32_t index, const Costs& left, const Costs& right);
    void open_cheapest(uint32_t index, int slots, Child*& next) const;
    void open_levels(uint32_t index, int levels, Child*& next) const;
    Child child(uint32_t index) const;
    void gather(uint32_t index, LeafPrimitives& leaf) const;

    const BinaryTree& tree_;
    std::unique_ptr<Choice[]> choices_;
};

}  // namespace rekindle::bvh
