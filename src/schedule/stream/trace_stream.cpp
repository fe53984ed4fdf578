#include "schedule/stream/trace_stream.h"

namespace rekindle {
namespace {

const Ray& ray_of(const Slot& slot, Query query) {
    return query == Query::AnyHit ? slot.shadow.ray : slot.path.ray;
}

/// Rays that have not finished, by what they do next.
struct WaitingRays {
    SlotList for_node, for_primitive;
};

RK_INLINE void queue_up(Slot& slot, SlotList& for_node, SlotList& for_primitive) {
    for_node.add(slot, slot.walk.wants_node());
    for_primitive.add(slot, slot.walk.has_primitives());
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

RK_VECTOR_STAGE void visit_nodes(BvhView bvh, const SlotList& slots, SlotList& for_node,
                                 SlotList& for_primitive) {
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
        queue_up(*slot, for_node, for_primitive);
    }
}

/// Each slot's `hit` names a primitive, and gets its distance as a triangle. Those that may be hit
/// go to `candidates`.
RK_VECTOR_STAGE void test_eight(BvhView bvh, SlotBatch batch, SlotList& candidates) {
    const Eight<Primitive> primitives(
        [&](int lane) -> auto& { return bvh.primitives[batch[lane].hit.primitive]; });
    const Eight<Ray> rays([&](int lane) -> auto& { return batch[lane].walk.ray(); });
    const Eight<RayAxes> axes([&](int lane) -> auto& { return batch[lane].walk.axes(); });
    float distances[vector_lanes];
    Flag wanted[vector_lanes];
    each_lane([&](int lane) {
        Primitive primitive = primitives[lane];
        Ray ray = rays[lane];
        const float t = triangle_distance(primitive, ray);
        distances[lane] = t;
        const bool inside = is_inside(triangle_weights(primitive, ray.origin, axes[lane]));
        wanted[lane] =
            (inside & (t > 0) & (t <= ray.t_max)) | (primitive.kind != PrimitiveKind::Triangle);
    });
    for (int lane = 0; lane < batch.count(); ++lane) {
        batch[lane].hit.t = distances[lane];
        candidates.add(batch[lane], wanted[lane] != 0);
    }
}

RK_VECTOR_STAGE void test_primitives(BvhView bvh, SlotList& slots, WaitingRays& next) {
    for (Slot* slot : slots) {
        slot->hit.primitive = slot->walk.take_primitive();
        __builtin_prefetch(&bvh.primitives[slot->hit.primitive].a);
        __builtin_prefetch(&bvh.primitives[slot->hit.primitive].c);
    }
    SlotList candidates;
    slots.in_batches([&](SlotBatch batch) { test_eight(bvh, batch, candidates); });
    for (Slot* slot : candidates) {
        const uint32_t index = slot->hit.primitive;
        const Primitive& primitive = bvh.primitives[index];
        if (primitive.kind == PrimitiveKind::Triangle) {
            slot->walk.offer(bvh, index, primitive, slot->hit.t);
        } else {
            slot->walk.test<feature::any_traversal>(bvh, index, primitive);
        }
    }
    for (Slot* slot : slots) queue_up(*slot, next.for_node, next.for_primitive);
}

}  // namespace

void trace_stream(const SceneView& scene, Query query, SlotList& slots) {
    if (has_any(scene.features, feature::instances)) {
        for (Slot* slot : slots)
            slot->hit = trace<feature::any_traversal>(scene.bvh, ray_of(*slot, query), query);
        return;
    }
    slots.in_batches([&](SlotBatch batch) { begin_eight(batch, query); });
    WaitingRays turns[2];
    WaitingRays* now = &turns[0];
    WaitingRays* next = &turns[1];
    now->for_node = slots;
    while (!now->for_node.empty() || !now->for_primitive.empty()) {
        visit_nodes(scene.bvh, now->for_node, next->for_node, now->for_primitive);
        test_primitives(scene.bvh, now->for_primitive, *next);
        now->for_node.clear();
        now->for_primitive.clear();
        std::swap(now, next);
    }
    for (Slot* slot : slots) slot->hit = slot->walk.hit();
}

}  // namespace rekindle
