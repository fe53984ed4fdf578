#include "schedule/stream/shade_stream.h"

#include "schedule/stream/eight_hits.h"
#include "transport/compiled_shade.h"

namespace rekindle {
namespace {

constexpr uint32_t not_plain = MaterialHead::kind_limit;

/// The kind of a plain hit's leaf, or `not_plain`.
RK_INLINE uint32_t plain_kind(const SceneView& scene, const Slot& slot) {
    if (!slot.hit.found() || uses_media<feature::all>(scene)) return not_plain;
    const Primitive& primitive = scene.bvh.primitives[slot.hit.primitive];
    const Surface& surface = scene.surfaces[primitive.surface];
    const MaterialHead& head = scene.materials.records[surface.material].head;
    if (surface.is(Surface::Smooth | Surface::HasUvs))
        __builtin_prefetch(scene.attributes.records + (primitive.id + surface.attribute_offset));
    return is_plain(slot, primitive, surface, head) ? head.kind() : not_plain;
}

template <class Material>
void shade_in_batches(const SceneView& scene, const Estimator& estimator, SlotList& slots) {
    slots.in_batches(
        [&](SlotBatch batch) { EightHits<Material>(scene, estimator, batch).shade(); });
}

template <Features F>
void shade_in_turn(const SceneView& scene, const Estimator& estimator, const SlotList& slots) {
    for (Slot* slot : slots) {
        slot->shadow = {};
        const Hit met = cross_medium<F>(scene, estimator, slot->hit, slot->path);
        slot->bounce = call_shade<F>(scene, estimator, met, slot->path, slot->shadow);
    }
}

}  // namespace

void shade_stream(const SceneView& scene, const Estimator& estimator, Features features,
                  const SlotList& slots) {
    SlotList matte, metal, plastic, others;
    for (Slot* slot : slots) {
        const uint32_t kind = plain_kind(scene, *slot);
        matte.add(*slot, is_kind<Diffuse>(kind));
        metal.add(*slot, is_kind<Conductor>(kind));
        plastic.add(*slot, is_kind<Plastic>(kind));
        others.add(*slot, !is_kind<Diffuse, Conductor, Plastic>(kind));
    }
    shade_in_batches<Diffuse>(scene, estimator, matte);
    shade_in_batches<Conductor>(scene, estimator, metal);
    shade_in_batches<Plastic>(scene, estimator, plastic);
    if (has_all(feature::interior, features & feature::all)) {
        shade_in_turn<feature::interior>(scene, estimator, others);
    } else {
        shade_in_turn<feature::all>(scene, estimator, others);
    }
}

}  // namespace rekindle
