// Places a node's children in its slots, which sets the order in which rays visit them.
#pragma once

#include "scene/bvh/collapse.h"

namespace rekindle::bvh {

/// The same children, with the one for slot s at index s.
Children assign_slots(const Children& children);

}  // namespace rekindle::bvh
