#include "schedule/stream/trace_stream.h"

#include <algorithm>
#include <span>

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
    for (Slot* slot : slots) slot->walk.visit_without_branches(**node++, slot->stack);
    for (Slot* slot : slots) at_leaves.add(*slot, slot->walk.has_primitives());
}

/// Primitives that rays may hit. Each ray's are in its own order.
class Crossings {
public:
    Crossings(BvhView bvh, Query query) : bvh_(bvh), query_(query) {}

    /// Takes all that these slots have waiting, and empties the list. It takes one from each in
    /// turn, since a loop for each slot would end unpredictably.
    RK_VECTOR_STAGE void take_from(SlotList& slots) {
        Crossing* next = crossings_;
        while (!slots.empty()) {
            for (Slot* slot : slots) *next++ = {slot, slot->walk.take_primitive()};
            slots.keep([](const Slot& slot) { return slot.walk.has_primitives(); });
        }
        count_ = next - crossings_;
    }

    /// Gives each to its ray, but for the triangles that it misses.
    RK_VECTOR_STAGE void offer() {
        if (count_ == 0) return;
        std::fill_n(crossings_ + count_, vector_lanes, crossings_[count_ - 1]);
        for (int64_t first = 0; first < count_; first += vector_lanes)
            measure_eight(crossings_ + first, distances_ + first);
        uint16_t met[most];
        size_t met_count = 0;
        for (int64_t i = 0; i < count_; ++i) {
            met[met_count] = uint16_t(i);
            met_count += int(distances_[i] > 0);
        }
        for (const uint16_t i : std::span(met, met_count)) {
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

    /// Shapes other than triangles get a distance of 1, which stands for a hit that is to be
    /// tested.
    RK_VECTOR_STAGE void measure_eight(const Crossing* crossings, float* distances) const {
        const Eight<Primitive> primitives(
            [&](int lane) -> auto& { return bvh_.primitives[crossings[lane].primitive]; });
        const Eight<Ray> rays([&](int lane) -> auto& { return crossings[lane].slot->walk.ray(); });
        const Eight<RayAxes> axes(
            [&](int lane) -> auto& { return crossings[lane].slot->walk.axes(); });
        each_lane([&](int lane) {
            Primitive primitive = primitives[lane];
            Ray ray = rays[lane];
            const float t = triangle_distance(primitive, ray);
            const bool hit =
                is_inside(triangle_weights(primitive, ray.origin, axes[lane])) & (t <= ray.t_max);
            distances[lane] = primitive.kind != PrimitiveKind::Triangle ? 1 : (hit ? t : missed);
        });
    }

    BvhView bvh_;
    Query query_;
    int64_t count_ = 0;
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
        crossings.take_from(at_leaves);
        crossings.offer();
        walking.keep([](const Slot& slot) { return slot.walk.wants_node(); });
    }
    for (Slot* slot : slots) slot->hit = slot->walk.hit();
}

}  // namespace rekindle
