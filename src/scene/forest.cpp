#include "scene/forest.h"

#include "device/launch.h"

namespace rekindle {
namespace {

/// An edit that adds at most this many primitives should not keep the user waiting. A larger one
/// takes a moment anyway, and holds enough of the scene to deserve good trees.
constexpr size_t most_for_quick_trees = 65'536;

}  // namespace

Forest::Forest(Device& device)
    : device_(&device),
      nodes_(device, "the scene's BVH"),
      primitives_(device, "the scene's triangles"),
      renumberings_(device, "an edit of the scene") {}

TreeId Forest::add(UnclearedVector<Primitive> primitives, std::span<const IndexRange> groups) {
    const bool is_first = next_id_ == 0;
    const BuildEffort effort = !is_first && primitives.size() <= most_for_quick_trees
                                   ? BuildEffort::Quick
                                   : BuildEffort::Thorough;
    const std::span own = std::span(primitives).subspan(groups.empty() ? 0 : groups.back().end());
    Bvh all = own.empty() && !is_first ? Bvh{} : build_bvh(own, effort);
    std::vector<Tree> added{{{0, uint32_t(all.nodes.size())},
                             {0, uint32_t(all.primitives.size())},
                             own.size(),
                             own.size(),
                             {}}};
    for (const IndexRange group : groups) {
        const Bvh tree = build_bvh(std::span(primitives).subspan(group.first, group.count), effort);
        const IndexRange leaves{uint32_t(all.primitives.size()), uint32_t(tree.primitives.size())};
        added.push_back({{all.append(tree), uint32_t(tree.nodes.size())},
                         leaves,
                         group.count,
                         group.count,
                         {}});
    }
    primitives = UnclearedVector<Primitive>();

    const uint32_t first_node = nodes_.take(all.nodes.size()).first;
    const uint32_t first_primitive = primitives_.take(all.primitives.size()).first;
    for (BvhNode& node : all.nodes) {
        node.first_child += first_node;
        node.first_primitive += first_primitive;
    }
    nodes_.write(first_node, all.nodes);
    primitives_.write(first_primitive, all.primitives);

    if (added[0].members > 0) added[0].top = {all.nodes[0], bvh::depth_of(all.nodes)};
    if (is_first) added[0].nodes = {1, added[0].nodes.count - 1};  // node 0 is never given back
    added[0].is_first = is_first;
    const TreeId first_id = next_id_;
    for (Tree& tree : added) {
        tree.nodes.first += first_node;
        tree.primitives.first += first_primitive;
        trees_.emplace(next_id_++, tree);
    }
    if (added[0].members == 0) trees_.erase(first_id);
    return first_id;
}

void Forest::retire(TreeId tree, size_t count) {
    Tree& own = trees_.at(tree);
    own.living -= count;
    own.is_stale = true;
    if (own.living > 0) return;
    release(own);
    trees_.erase(tree);
}

void Forest::release(const Tree& tree) {
    if (tree.primitives.count > 0) {
        // `renumber` may pass over the gap, and must find it gone.
        device_->fill(primitives_.data() + tree.primitives.first, 0xff,
                      tree.primitives.count * sizeof(Primitive));
    }
    nodes_.give_back(tree.nodes);
    primitives_.give_back(tree.primitives);
}

TreeId Forest::split(TreeId tree, std::span<const uint8_t> taken, size_t count) {
    const Buffer<uint8_t> flags(*device_, taken, "an edit of the scene");
    Tree group = take_from(trees_.at(tree), flags.data());
    group.members = group.living = count;
    group.top.reset();
    retire(tree, count);
    // Rays would go on visiting the leaves that it has left, so the rest moves too if they are
    // many.
    const auto rest = trees_.find(tree);
    if (rest != trees_.end() && 4 * rest->second.living < 3 * rest->second.members) {
        Tree& own = rest->second;
        release(std::exchange(own, take_from(own, nullptr)));
        own.members = own.living;
    }
    trees_.emplace(next_id_, group);
    return next_id_++;
}

/// `surfaces` is as for `MarkKeptKernel`. The boxes and the counts of members stay as they were.
Forest::Tree Forest::take_from(const Tree& tree, const uint8_t* surfaces) {
    const uint32_t root = tree.is_first ? 0 : tree.nodes.first;
    nodes_.write(root, std::span(&tree.top->root, 1));  // `link` makes node 0 anew
    Buffer<PrunedNode> pruned(*device_, tree.nodes.end() - root, "an edit of the scene");
    Buffer<PrunedSize> size(*device_, 1, "an edit of the scene");
    pruned.clear();
    size.clear();
    const auto pruning = [&] {
        return Pruning{nodes_.data(), primitives_.data(), root, uint32_t(pruned.size()),
                       pruned.data()};
    };
    const uint32_t warps = warps_for(pruned.size());
    launch(*device_, FindParentsKernel{pruning()}, warps);
    launch(*device_, MarkKeptKernel{pruning(), surfaces}, warps);
    launch(*device_, PlaceKeptKernel{pruning(), size.data()}, warps);

    const PrunedSize kept = size.read();
    Tree copy = tree;
    copy.is_first = false;
    copy.nodes = nodes_.take_on_device(1 + kept.children);
    copy.primitives = primitives_.take_on_device(kept.primitives);
    launch(*device_, MoveKeptKernel{pruning(), copy.nodes.first, copy.primitives.first}, warps);
    device_->download(&copy.top->root, nodes_.data() + copy.nodes.first, sizeof(BvhNode));
    return copy;
}

void Forest::renumber(std::span<const Renumbering> surfaces,
                      std::span<const Renumbering> instances) {
    uint32_t first = UINT32_MAX;
    uint32_t end = 0;
    for (auto& [id, tree] : trees_) {
        if (!std::exchange(tree.is_stale, false)) continue;
        first = std::min(first, tree.primitives.first);
        end = std::max(end, tree.primitives.end());
    }
    if (first >= end) return;
    renumberings_.write(0, surfaces);
    renumberings_.write(surfaces.size(), instances);
    const Renumbering* table = renumberings_.data();
    launch(*device_,
           RenumberKernel{primitives_.data() + first, end - first, table, table + surfaces.size()},
           warps_for(end - first));
}

bool Forest::link() {
    std::vector<bvh::FinishedTree> tops;
    for (const auto& [id, tree] : trees_) {
        if (tree.top) tops.push_back(*tree.top);
    }
    bvh::JoinedTree joined = bvh::join_trees(tops);
    if (joined.depth > bvh::max_joined_depth) return false;
    nodes_.give_back(links_);
    links_ = nodes_.take(joined.nodes.size());
    joined.move_to(links_.first);
    nodes_.write(links_.first, joined.nodes);
    nodes_.write(0, std::span(&joined.root, 1));
    return true;
}

bool Forest::is_worn(size_t to_add, size_t total) const {
    if (next_id_ == 0) return false;
    // Rays still visit the leaves of primitives that have gone, and each tree that they cross.
    size_t gone = 0;
    size_t living = 0;
    size_t largest = 0;
    for (const auto& [id, tree] : trees_) {
        if (!tree.top) continue;
        gone += tree.members - tree.living;
        living += tree.living;
        largest = std::max(largest, tree.living);
    }
    return 2 * std::max(gone, living - largest + to_add) > total || nodes_.is_wasteful() ||
           primitives_.is_wasteful();
}

}  // namespace rekindle
