#pragma once

#include "scene/bvh/binary_tree.h"

namespace rekindle::bvh {

/// A tree that halves the box of its primitives' centres at each level. It takes a fraction of the
/// time of `build_binary_tree`, and rays take longer in it. There must be a primitive.
BinaryTree build_by_halving(std::span<const Primitive> primitives);

}  // namespace rekindle::bvh
