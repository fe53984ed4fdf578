// Mends the greedy splits near the root, by moving subtrees to where they add the least area
// (Bittner, Hapala and Havran 2013; Meister and Bittner 2018).
#pragma once

#include "scene/bvh/binary_tree.h"

namespace rekindle::bvh {

/// Takes a tree of at most `max_split_height`, and leaves one of at most `max_binary_height`. Only
/// the few thousand largest nodes take part: rays spend most of their steps there, and the time
/// that this takes does not grow with the scene.
void reinsert_subtrees(BinaryTree& tree);

}  // namespace rekindle::bvh
