// Builds the BVH that transport/traversal.h walks.
#pragma once

#include <span>

#include "core/uncleared_vector.h"
#include "transport/bvh.h"

namespace rekindle {

struct Bvh {
    std::vector<BvhNode> nodes;
    UnclearedVector<Primitive> primitives;  ///< copies in leaf order, some of them more than once

    BvhView view() const { return {nodes.data(), primitives.data()}; }

    /// Adds another tree for instances to refer to, and returns its root.
    uint32_t append(const Bvh& group);
};

/// Whether to spend time on the build to save it in each ray, or the other way round.
enum class BuildEffort : uint8_t { Thorough, Quick };

/// The primitives must be finite, and fewer than 2^30. There may be none. The work is spread over
/// OpenMP's threads, and the result is the same to the byte however many those are.
Bvh build_bvh(std::span<const Primitive> primitives, BuildEffort effort = BuildEffort::Thorough);

}  // namespace rekindle
