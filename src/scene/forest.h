// The trees of a scene on a device. A fresh build has one in scene space, and one for each shared
// group. An edit adds small ones, or splits a large object off:
//
//     node 0 ─┬─ the fresh build's tree, in which what has gone can no longer be hit
//             ├─ the shapes that one edit added
//             └─ the box of an instance that moved ····· its group's tree
#pragma once

#include <map>
#include <optional>

#include "scene/bvh/join.h"
#include "scene/pooled_buffer.h"
#include "scene/prune_kernels.h"

namespace rekindle {

using TreeId = uint64_t;

class Forest {
public:
    explicit Forest(Device& device);

    /// Builds a tree in scene space over the primitives that follow the groups, and one for each
    /// group. The groups lie end to end from the start. The first tree gets the id that is
    /// returned, and the groups get those after it.
    TreeId add(UnclearedVector<Primitive> primitives, std::span<const IndexRange> groups);
    uint32_t root_of_group(TreeId tree) const { return trees_.at(tree).nodes.first; }

    /// Takes the `count` primitives of some surfaces out of a tree in scene space, and returns a
    /// group's tree of them. `taken` has a flag for each surface.
    TreeId split(TreeId tree, std::span<const uint8_t> taken, size_t count);

    /// Notes that `count` of a tree's primitives have gone, and frees it once all have.
    void retire(TreeId tree, size_t count);
    /// Notes that some of a tree's primitives have new numbers.
    void touch(TreeId tree) { trees_.at(tree).is_stale = true; }
    /// Brings the primitives of all trees that were retired from or touched up to date.
    void renumber(std::span<const Renumbering> surfaces, std::span<const Renumbering> instances);

    /// Makes node 0 the root of all trees in scene space. Returns false if that would be too deep.
    bool link();

    /// Whether a fresh build would be better than adding to it, in a scene of `total` primitives.
    bool is_worn(size_t to_add, size_t total) const;

    const BvhNode* nodes() const { return nodes_.data(); }
    const Primitive* primitives() const { return primitives_.data(); }

private:
    struct Tree {
        IndexRange nodes, primitives;
        size_t members, living;                ///< distinct primitives: at first, and now
        std::optional<bvh::FinishedTree> top;  ///< if it is in scene space
        bool is_stale = false;
        bool is_first = false;  ///< its root was node 0, which is not among its `nodes`
    };

    Tree take_from(const Tree& tree, const uint8_t* surfaces);
    void release(const Tree& tree);

    Device* device_;
    PooledBuffer<BvhNode> nodes_;
    PooledBuffer<Primitive> primitives_;
    PooledBuffer<Renumbering> renumberings_;
    std::map<TreeId, Tree> trees_;
    TreeId next_id_ = 0;
    IndexRange links_;  ///< the nodes between node 0 and the trees
};

}  // namespace rekindle
