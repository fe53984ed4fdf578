#include "schedule/stream/trace_stream.h"

#include <algorithm>

namespace rekindle {
namespace {

const Ray& ray_of(const Slot& slot, Query query) {
    return query == Query::AnyHit ? slot.shadow.ray : slot.path.ray;
}

RK_VECTOR_STAGE void begin_eight(SlotBatch batch, Query query) {
    const Eight<Ray> rays([&](int lane) -> auto& { return ray_of(batch[lane], query); });
    Eight<Traversal> walks;
    each_lane([&](int lane) {
        Traversal walk{};
        walk.begin(rays[lane], query);
        walks.set(lane, walk);
    });
    walks.copy_to([&](int lane) -> auto& { return batch[lane].walk; });
}

/// The slots that then have primitives to test go to `at_leaves`.
RK_VECTOR_STAGE void visit_nodes(BvhView bvh, const SlotList& slots, SlotList& at_leaves) {
    const BvhNode* nodes[stream_slots];
    const BvhNode** node = nodes;
    for (Slot* slot : slots) {
        *node = bvh.nodes + slot->walk.take_node();
        __builtin_prefetch(*node);
        __builtin_prefetch((*node++)->high[2]);
    }
    node = nodes;
    for (Slot* slot : slots) {
        slot->walk.visit_without_branches(**node++, slot->stack);
        at_leaves.add(*slot, slot->walk.has_primitives());
    }
}

/// Primitives that rays may hit. Each ray's are in its own order.
class Crossings {
public:
    Crossings(BvhView bvh, Query query) : bvh_(bvh), query_(query) {}

    /// Takes all that these slots have waiting, and keeps all but the triangles that are missed.
    RK_VECTOR_STAGE void find(const SlotList& slots) {
        int64_t count = 0;
        for (Slot* slot : slots) {
            const Vec3 origin = slot->walk.ray().origin;
            const RayAxes axes = slot->walk.axes();
            do {
                const uint32_t index = slot->walk.take_primitive();
                const Primitive& primitive = bvh_.primitives[index];
                crossings_[count] = {slot, index};
                const bool curved = primitive.kind != PrimitiveKind::Triangle;
                count += int(crosses_triangle(primitive, origin, axes) | curved);
            } while (slot->walk.has_primitives());
        }
        count_ = int(count);
    }

    /// Gives each to its ray.
    RK_VECTOR_STAGE void offer() {
        if (count_ == 0) return;
        std::fill_n(crossings_ + count_, vector_lanes, crossings_[count_ - 1]);
        for (int first = 0; first < count_; first += vector_lanes)
            measure_eight(crossings_ + first, distances_ + first);
        for (int i = 0; i < count_; ++i) {
            Traversal& walk = crossings_[i].slot->walk;
            if (query_ == Query::AnyHit && walk.hit().found()) continue;
            const uint32_t index = crossings_[i].primitive;
            const Primitive& primitive = bvh_.primitives[index];
            if (primitive.kind == PrimitiveKind::Triangle) {
                walk.offer(bvh_, index, primitive, distances_[i]);
            } else {
                walk.test<feature::any_traversal>(bvh_, index, primitive);
            }
        }
    }

private:
    static constexpr int most = stream_slots * 8 * max_leaf_primitives + vector_lanes;

    struct Crossing {
        Slot* slot;
        uint32_t primitive;
    };

    RK_VECTOR_STAGE void measure_eight(const Crossing* crossings, float* distances) const {
        const Eight<Primitive> triangles(
            [&](int lane) -> auto& { return bvh_.primitives[crossings[lane].primitive]; });
        const Eight<Ray> rays([&](int lane) -> auto& { return crossings[lane].slot->walk.ray(); });
        each_lane(
            [&](int lane) { distances[lane] = triangle_distance(triangles[lane], rays[lane]); });
    }

    BvhView bvh_;
    Query query_;
    int count_ = 0;
    Crossing crossings_[most];
    float distances_[most];
};

}  // namespace

void trace_stream(const SceneView& scene, Query query, SlotList& slots) {
    if (has_any(scene.features, feature::instances)) {
        for (Slot* slot : slots)
            slot->hit = trace<feature::any_traversal>(scene.bvh, ray_of(*slot, query), query);
        return;
    }
    slots.in_batches([&](SlotBatch batch) { begin_eight(batch, query); });
    SlotList walking = slots;
    Crossings crossings(scene.bvh, query);
    while (!walking.empty()) {
        SlotList at_leaves;
        visit_nodes(scene.bvh, walking, at_leaves);
        crossings.find(at_leaves);
        crossings.offer();
        walking.keep([](const Slot& slot) { return slot.walk.wants_node(); });
    }
    for (Slot* slot : slots) slot->hit = slot->walk.hit();
}

}  // namespace rekindle
