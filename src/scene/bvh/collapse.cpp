#include "scene/bvh/collapse.h"

#include <algorithm>

namespace rekindle::bvh {
namespace {

/// The cost of testing a primitive, where a visit to a node costs 1. A test has under half the
/// instructions of a visit, but all except the first of each node take a whole traversal step.
constexpr float primitive_cost = 0.7F;
/// The grid of a node may enlarge the area of a subtree that it opens by at most this factor.
constexpr float most_blur = 1.2F;

}  // namespace

void LeafPrimitives::add(uint32_t primitive) {
    if (!fits()) return;
    for (int i = 0; i < count; ++i) {
        if (indices[i] == primitive) return;
    }
    if (count < max_leaf_primitives) indices[count] = primitive;
    ++count;
}

void LeafPrimitives::merge(const LeafPrimitives& other) {
    if (!other.fits()) count = other.count;
    for (int i = 0; i < other.count && fits(); ++i) add(other.indices[i]);
}

struct Collapse::Costs {
    std::array<float, 7> in_slots;  ///< [n − 1]: the subtree's least cost in at most n slots
    LeafPrimitives primitives;
    int height;
};

Collapse::Collapse(const BinaryTree& tree, std::span<const Primitive> primitives)
    : tree_(tree), choices_(std::make_unique_for_overwrite<Choice[]>(tree.capacity)) {
    const auto at_leaf = [&](uint32_t index) {
        const BinaryNode& leaf = tree.nodes[index];
        Costs costs{{}, {{leaf.primitive()}, 1}, 0};
        costs.in_slots.fill(leaf.box().area() * primitive_cost);
        if (!primitives.empty() && primitives[leaf.primitive()].kind == PrimitiveKind::Instance) {
            costs.primitives.count = max_leaf_primitives + 1;
        }
        return costs;
    };
    fold(tree, at_leaf, [&](uint32_t index, const Costs& left, const Costs& right) {
        const BinaryNode& node = tree.nodes[index];
        return choose(index, within(node, node.left, left), within(node, node.right, right));
    });
}

Collapse::Costs Collapse::within(const BinaryNode& parent, uint32_t index, Costs costs) {
    const BinaryNode& node = tree_.nodes[index];
    const Box quantized{node.box().low, node.box().high + parent.box().size() * (1.0F / 255)};
    if (!node.is_leaf() && quantized.area() > most_blur * node.box().area()) {
        costs.in_slots.fill(costs.in_slots[0]);
        std::fill_n(choices_[index].left_slots.begin(), 7 - 1, 0);
    }
    return costs;
}

Collapse::Costs Collapse::choose(uint32_t index, const Costs& left, const Costs& right) {
    Choice choice{};
    std::array<float, 7> opened{};  // [n − 2]: the least cost of the two children in n slots
    for (int slots = 2; slots <= 8; ++slots) {
        const auto cost = [&](int n) {
            return left.in_slots[n - 1] + right.in_slots[slots - n - 1];
        };
        int best = slots / 2;
        for (int n = 1; n < slots; ++n) best = cost(n) < cost(best) ? n : best;
        opened[slots - 2] = cost(best);
        choice.left_slots[slots - 2] = uint8_t(best);
    }

    Costs costs{{}, left.primitives, 1 + max(left.height, right.height)};
    costs.primitives.merge(right.primitives);
    const float area = tree_.nodes[index].box().area();
    const float as_node = area + opened[8 - 2];
    const float as_leaf = area * primitive_cost * float(costs.primitives.count);
    choice.is_leaf = costs.primitives.fits() && as_leaf <= as_node;
    choice.height = costs.height;

    const float whole = choice.is_leaf ? as_leaf : as_node;
    costs.in_slots[0] = whole;
    for (int slots = 2; slots < 8; ++slots) {
        costs.in_slots[slots - 1] = min(whole, opened[slots - 2]);
        if (whole < opened[slots - 2]) choice.left_slots[slots - 2] = 0;
    }
    choices_[index] = choice;
    return costs;
}

Children Collapse::children_of(uint32_t binary_node, int level) const {
    Children children;
    Child* next = children.data();
    open_cheapest(binary_node, 8, next);

    const int height_limit = 3 * (max_bvh_depth - level);
    const auto too_high = [&](const Child& c) {
        return c.is_node() && choices_[c.binary_node].height > height_limit;
    };
    if (std::ranges::any_of(children, too_high)) {
        children = {};
        next = children.data();
        open_levels(binary_node, 3, next);
    }
    return children;
}

void Collapse::open_cheapest(uint32_t index, int slots, Child*& next) const {
    const BinaryNode& node = tree_.nodes[index];
    const int left_slots = node.is_leaf() || slots == 1 ? 0 : choices_[index].left_slots[slots - 2];
    if (left_slots == 0) {
        *next++ = child(index);
    } else {
        open_cheapest(node.left, left_slots, next);
        open_cheapest(node.right, slots - left_slots, next);
    }
}

void Collapse::open_levels(uint32_t index, int levels, Child*& next) const {
    const BinaryNode& node = tree_.nodes[index];
    if (node.is_leaf() || levels == 0) {
        *next++ = child(index);
    } else {
        open_levels(node.left, levels - 1, next);
        open_levels(node.right, levels - 1, next);
    }
}

Child Collapse::child(uint32_t index) const {
    const BinaryNode& node = tree_.nodes[index];
    Child child{node.box(), index, {}};
    if (node.is_leaf() || choices_[index].is_leaf) gather(index, child.leaf);
    return child;
}

void Collapse::gather(uint32_t index, LeafPrimitives& leaf) const {
    const BinaryNode& node = tree_.nodes[index];
    if (node.is_leaf()) {
        leaf.add(node.primitive());
    } else {
        gather(node.left, leaf);
        gather(node.right, leaf);
    }
}

}  // namespace rekindle::bvh
