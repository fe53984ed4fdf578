// Packs a node's children into the 80 bytes of a `BvhNode`.
#pragma once

#include "scene/bvh/collapse.h"

namespace rekindle::bvh {

/// Each slot's planes enclose its child's box, with the node's share of the margin that `BvhNode`
/// asks for. `first_child` and `first_primitive` are left at zero. There must be a child.
BvhNode encode_node(const Children& slots);

}  // namespace rekindle::bvh
