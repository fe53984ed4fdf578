// Joins finished trees beneath a new root, without touching them.
#pragma once

#include "scene/bvh/build.h"

namespace rekindle::bvh {

/// The new root takes one more level than `build_bvh` may use. That fits, since a walk puts nothing
/// on its stack for the first level or the last.
inline constexpr int max_joined_depth = max_bvh_depth + 1;

/// A tree that is not empty. Its root already points to where the rest of it lies.
struct FinishedTree {
    BvhNode root;
    int depth;
};

/// The levels of the tree whose root is `nodes[0]`, as `build_bvh` laid it out.
int depth_of(std::span<const BvhNode> nodes);

struct JoinedTree {
    BvhNode root{};
    std::vector<BvhNode> nodes;  ///< the levels beneath it, down to copies of the trees' roots
    int depth = 1;

    /// Makes the links right for `nodes` to start at this index.
    void move_to(uint32_t first);

    std::vector<uint32_t> own_nodes;  ///< those of `nodes` that are not copies
};

/// The first tree lies directly beneath the root, so it should be the one that rays visit most.
JoinedTree join_trees(std::span<const FinishedTree> trees);

}  // namespace rekindle::bvh
