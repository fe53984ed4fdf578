// Choosing among many lights by what each may give to a point: a walk down a binary tree of
// clusters (after Conty Estevez and Kulla 2018), in integers so that the probabilities are exact.
#pragma once

#include "core/vector.h"
#include "transport/discrete.h"

namespace rekindle {

/// The way that a lit surface faces. The default favours no direction.
struct Facing {
    Vec3 normal{};
    bool opaque = false;  ///< light from behind gives it nothing
};

/// Some lights, taken together.
struct alignas(16) LightCluster {
    Vec3 centre;      ///< of the box around them
    float intensity;  ///< along the axis, in a unit that the whole tree shares
    Vec3 half_size;
    /// The spread is the angle from the axis within which they are brightest. Their light fades
    /// over a further right angle, so a flat lamp's spread is zero and a spot's is negative.
    float cos_spread;
    Vec3 axis;
    float sin_spread;

    /// The cosines are estimates, and shading normals may lean. So neither rules a light out.
    static constexpr float least_emitter_cosine = 0x1p-10F;
    static constexpr float least_surface_cosine = 0x1p-6F;

    struct Estimate {
        float irradiance;  ///< on a surface that faces the lights
        float cosine;      ///< the share of that which a surface with the given `Facing` gets
    };

    /// What they give to a point, if nothing is in the way. The mean squared distance dims them,
    /// and each cosine is the largest that the box allows. For a wide layer of lamps, that tells
    /// the cluster overhead from its neighbours, whose centres may be just as near.
    RK_INLINE Estimate estimate(Vec3 point, const Facing& facing) const {
        const Vec3 offset = point - centre;
        const Vec3 gap = max(abs(offset) - half_size, splat(0));
        const float radius_squared = dot(half_size, half_size) + 0x1p-80F;
        // The margin keeps the estimate smooth for points on the lamps themselves.
        const float nearest_squared = fma(radius_squared, 0x1p-14F, dot(gap, gap));
        const float inverse_nearest = reciprocal(sqrt(nearest_squared));
        const float falloff = reciprocal(fma(radius_squared, 1.0F / 3, dot(offset, offset)));

        const float ahead = dot(axis, offset) + dot(abs(axis), half_size);
        const float cos_off_axis =
            ahead * inverse_nearest * (ahead > 0 ? 1 : nearest_squared * falloff);
        const float sin_off_axis = safe_sqrt(fma(-cos_off_axis, cos_off_axis, 1.0F));
        const float emitted =
            cos_off_axis >= (sin_spread < 0 ? infinity : cos_spread)
                ? 1
                : fma(min(cos_off_axis, 1.0F), cos_spread, sin_off_axis * sin_spread);

        const float height = -dot(facing.normal, offset);
        const float above =
            (facing.opaque ? height : abs(height)) + dot(abs(facing.normal), half_size);
        return {intensity * falloff * max(emitted, least_emitter_cosine),
                clamp(above * inverse_nearest, least_surface_cosine, 1.0F)};
    }
};

/// Its lights lie side by side in the order of the leaves. The first cluster's node follows it,
/// and the second's comes `first_count` nodes after it. A cluster of one light has no node.
struct alignas(16) LightNode {
    LightCluster first, second;
    uint32_t first_count;

    /// The first cluster's share of the light at a point.
    struct Shares {
        float facing;  ///< for a surface that faces this way
        float any;     ///< whichever way it faces
    };

    RK_INLINE Shares shares(Vec3 point, const Facing& facing) const {
        const LightCluster::Estimate a = first.estimate(point, facing);
        const LightCluster::Estimate b = second.estimate(point, facing);
        return {share(a.irradiance * a.cosine, b.irradiance * b.cosine),
                share(a.irradiance, b.irradiance)};
    }

private:
    RK_INLINE static float share(float own, float other) {
        return clamp(divide(own, own + other), 0.0F, 1.0F);
    }
};

struct LightChoice : Choice {
    /// `LightTreeView::nominal_probability` over the true probability.
    float nominal_ratio = 1;
};

/// The lights that have a position. Of the 2^31 numbers of a `DiscreteView`, the tree owns the
/// first `numbers`. Each node divides its range between its clusters and leaves every light at
/// least one number, so the sampler's strata survive and no light is ever ruled out.
struct LightTreeView {
    const LightNode* nodes;
    const uint32_t* lights;  ///< the light of each leaf, and then the distant lights
    const uint32_t* leaves;  ///< the leaf of each area light
    uint32_t count;          ///< of leaves, or zero if the scene has no tree
    uint32_t numbers;

    /// `number` is uniform below `numbers`.
    RK_CALL_ON_CPU LightChoice choose(uint32_t number, Vec3 point, const Facing& facing) const {
        uint32_t width = numbers;
        Walk walk = start();
        while (walk.count > 1) {
            const LightNode& node = load_record(nodes + walk.node);
            const LightNode::Shares shares = node.shares(point, facing);
            const uint32_t first_width =
                clamp(uint32_t(shares.facing * float(width)), node.first_count,
                      width - (walk.count - node.first_count));
            const bool first = number < first_width;
            number -= first ? 0 : first_width;
            width = first ? first_width : width - first_width;
            walk.descend(first, node.first_count, shares.any);
        }
        const float probability = float(width) * 0x1p-31F;
        const float remainder = divide(float(number) + 0.5F, float(width));
        return {{lights[walk.leaf], probability, min(remainder, below_one)},
                divide(walk.probability(), probability)};
    }

    /// About the chance of choosing this area light, if the surface's facing were left out. A ray
    /// that hits a light knows its origin but not the normal there. So both sides of multiple
    /// importance sampling take their weights from this figure, and the weights still sum to one.
    RK_CALL_ON_CPU float nominal_probability(uint32_t area_light, Vec3 point) const {
        const uint32_t leaf = leaves[area_light];
        Walk walk = start();
        while (walk.count > 1) {
            const LightNode& node = load_record(nodes + walk.node);
            walk.descend(leaf < walk.leaf + node.first_count, node.first_count,
                         node.shares(point, {}).any);
        }
        return walk.probability();
    }

private:
    /// A cluster on the way down from the root.
    struct Walk {
        uint32_t node;
        uint32_t leaf;  ///< its first
        uint32_t count;
        float nominal;

        RK_INLINE void descend(bool first, uint32_t first_count, float first_share) {
            node += first ? 1 : first_count;
            leaf += first ? 0 : first_count;
            count = first ? first_count : count - first_count;
            nominal *= first ? first_share : 1 - first_share;
        }

        /// Never zero, which would stand for a delta light.
        RK_INLINE float probability() const { return max(nominal, 0x1p-31F); }
    };

    RK_INLINE Walk start() const { return {0, 0, count, float(numbers) * 0x1p-31F}; }
};

}  // namespace rekindle
