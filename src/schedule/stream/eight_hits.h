// The stages of `shade`, for eight plain hits at once.
#pragma once

#include "schedule/stream/eight_lights.h"
#include "schedule/stream/slots.h"

namespace rekindle {

/// Whether a hit needs none of the rarer code, in a scene with no media. Its material is then a
/// leaf.
RK_INLINE bool is_plain(const Slot& slot, const Primitive& primitive, const Surface& surface,
                        const MaterialHead& head) {
    return primitive.kind == PrimitiveKind::Triangle && slot.hit.instance == no_instance &&
           slot.path.passed == 0 &&
           !surface.is(Surface::Emits | Surface::Mended | Surface::HasCornerValues) &&
           !head.is(material_flag::wraps | material_flag::oriented | material_flag::textured_gloss);
}

/// Hits that are plain, and whose leaves are all `Material`. Memory is read between the stages, and
/// each stage copies the settings that it needs, so that no store can seem to change them.
template <class Material>
class EightHits {
public:
    RK_VECTOR_STAGE EightHits(const SceneView& scene, const Estimator& estimator, SlotBatch batch)
        : scene_(scene),
          estimator_(estimator),
          batch_(batch),
          paths_([&](int lane) -> auto& { return batch[lane].path; }) {}

    /// Does to each slot what `shade` would.
    void shade() {
        interact();
        read_materials();
        if (estimator_.guide.is_on()) {
            light_and_bounce<lean | feature::guided>();
        } else {
            light_and_bounce<lean>();
        }
    }

private:
    static constexpr bool glossy = Material::needs == feature::glossy;
    static constexpr bool coated = std::is_same_v<Material, Plastic>;
    static constexpr Features lean = glossy ? feature::glossy | feature::beckmann : feature::none;

    /// What these leaves need of an `Interaction`.
    struct PlainPoint {
        Location location;
        Vec3 normal;
        Vec2 uv;

        RK_INLINE SurfacePoint point() const { return {location.normal, normal, uv, {}, {}}; }
    };

    /// A segment's end whose light has been found already.
    struct LitEnd : SegmentEnd {
        LightCandidate light;

        RK_INLINE LightCandidate find_light(const auto&... /*unread*/) const { return light; }
    };

    const Primitive& primitive_of(int lane) const {
        return scene_.bvh.primitives[batch_[lane].hit.primitive];
    }
    const Surface& surface_of(int lane) const {
        return scene_.surfaces[primitive_of(lane).surface];
    }
    const MaterialRecord& record_of(int lane) const {
        return scene_.materials.records[surface_of(lane).material];
    }

    RK_VECTOR_STAGE void interact() {
        static constexpr Attributes unread{};
        const Eight<Primitive> primitives([&](int lane) -> auto& { return primitive_of(lane); });
        const Eight<Surface> surfaces([&](int lane) -> auto& { return surface_of(lane); });
        const Eight<Attributes> attributes([&](int lane) -> auto& {
            const Surface& surface = surface_of(lane);
            const uint32_t index = primitive_of(lane).id + surface.attribute_offset;
            return surface.is(Surface::Smooth | Surface::HasUvs) ? scene_.attributes.records[index]
                                                                 : unread;
        });
        LightsView lights = scene_.lights;
        Estimator estimator = estimator_;
        each_lane([&](int lane) {
            Path path = paths_[lane];
            Primitive primitive = primitives[lane];
            Surface surface = surfaces[lane];
            Attributes corners = attributes[lane];
            primitive.id = surface.attribute_offset = 0;  // `corners` is a table of one
            Location location = locate<feature::none>(primitive, path.ray, 0);
            SurfacePoint point =
                describe<feature::textures>(primitive, surface, {&corners, nullptr}, location);
            points_.set(lane, {location, point.normal, point.uv});

            Sampler sampler = sampler_for(estimator, path.pixel, path.sample);
            reservoirs_.set(lane, {lights, sampler.draw(path.depth + 1, Purpose::Light)});
        });
    }

    /// Textures are folded into the heads' factors.
    RK_VECTOR_STAGE void read_materials() {
        heads_ = Eight<MaterialHead>([&](int lane) -> auto& { return record_of(lane).head; });
        if constexpr (glossy)
            glosses_ = Eight<GlossRecord>([&](int lane) -> auto& { return record_of(lane).gloss; });
        if constexpr (coated)
            coats_ = Eight<CoatRecord>([&](int lane) -> auto& { return record_of(lane).coat; });
        if (!has_any(scene_.features, feature::textures)) return;
        for (int lane = 0; lane < vector_lanes; ++lane) {
            const MaterialHead& head = record_of(lane).head;
            const TextureValue value =
                detail::head_value<feature::all>(scene_.materials.textures, head, points_[lane].uv);
            heads_.set(lane, {value.colour, head.bits});
        }
    }

    /// `record` holds the leaf's material meanwhile, with a kind that the compiler knows.
    template <Features F>
    RK_INLINE Leaf<F> leaf_of(int lane, MaterialRecord& record, float u_choice = 0) const {
        record.head = heads_[lane];
        record.head.bits = (record.head.bits & ~(MaterialHead::kind_limit - 1)) | kind_of<Material>;
        if constexpr (glossy) record.gloss = glosses_[lane];
        if constexpr (coated) record.coat = coats_[lane];
        MaterialsView table_of_one{};
        table_of_one.records = &record;
        return find_leaf<F>(table_of_one, 0, points_[lane].point(), -paths_[lane].ray.direction,
                            u_choice, false);
    }

    /// The oldest paths come first in a list, so those at the depth limit mostly share a batch.
    bool all_end_here() const {
        for (int lane = 0; lane < vector_lanes; ++lane) {
            if (batch_[lane].path.depth + 1 < estimator_.max_depth) return false;
        }
        return true;
    }

    template <Features F>
    void light_and_bounce() {
        Eight<LightQuery> queries;
        Eight<LightSample> samples;
        const uint32_t candidates = all_end_here() ? 0 : scene_.lights.candidates;
        for (uint32_t drawn = 0; drawn < candidates; ++drawn) {
            make_queries(queries);
            sample_eight_lights(scene_, queries, samples);
            add_candidates<F>(samples);
        }
        bounce<F>();
    }

    RK_VECTOR_STAGE void make_queries(Eight<LightQuery>& queries) const {
        each_lane([&](int lane) {
            MaterialRecord record;
            queries.set(lane, {points_[lane].location.position, reservoirs_[lane].random(),
                               leaf_of<lean>(lane, record).frame.normal()});
        });
    }

    template <Features F>
    RK_VECTOR_STAGE void add_candidates(const Eight<LightSample>& samples) {
        LightsView lights = scene_.lights;
        MaterialsView materials = scene_.materials;
        each_lane([&](int lane) {
            MaterialRecord record;
            Leaf<F> leaf = leaf_of<F>(lane, record);
            if constexpr (has_any(F, feature::guided))
                align_with_tables(leaf, -paths_[lane].ray.direction);
            LightReservoir reservoir = reservoirs_[lane];
            reservoir.add(lights, samples[lane], Bsdf<F>(materials, leaf, points_[lane].point()));
            reservoirs_.set(lane, reservoir);
        });
    }

    /// The guide searches its tables, so with it this runs lane by lane.
    template <Features F>
    RK_VECTOR_STAGE void bounce() {
        SceneView scene = scene_;
        Estimator estimator = estimator_;
        Eight<ShadowRay> shadows;
        Eight<Bounce> bounces;
        each_lane([&](int lane) {
            Path path = paths_[lane];
            ++path.depth;
            PlainPoint at = points_[lane];
            Interaction here{{}, {}, at.location, at.point(), 0, 0};
            Sampler sampler = sampler_for(estimator, path.pixel, path.sample);
            VertexChoices choices = draw_choices<F>(sampler, path.depth, here, path, {});
            LitEnd end{{here, sampler, 0, choices.roulette},
                       reservoirs_[lane].chosen(scene.lights)};
            MaterialRecord record;
            Leaf<F> leaf = leaf_of<F>(lane, record, choices.lobe);
            ShadowRay shadow{};
            Steering unread;
            bounces.set(lane, bounce_off(scene, estimator, end, leaf, path, shadow, unread));
            paths_.set(lane, path);
            shadows.set(lane, shadow);
        });
        paths_.copy_to([&](int lane) -> auto& { return batch_[lane].path; });
        shadows.copy_to([&](int lane) -> auto& { return batch_[lane].shadow; });
        bounces.copy_to([&](int lane) -> auto& { return batch_[lane].bounce; });
    }

    const SceneView& scene_;
    const Estimator& estimator_;
    SlotBatch batch_;
    Eight<Path> paths_;
    Eight<PlainPoint> points_;
    Eight<LightReservoir> reservoirs_;
    Eight<MaterialHead> heads_;
    Eight<GlossRecord> glosses_;
    Eight<CoatRecord> coats_;
};

}  // namespace rekindle
