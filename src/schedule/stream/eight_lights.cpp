#include "schedule/stream/eight_lights.h"

namespace rekindle {
namespace {

template <Features F>
RK_VECTOR_STAGE void sample_eight_lamps(const SceneView& scene, const Eight<LightQuery>& queries,
                                        const Eight<Choice>& choices, Eight<LightSample>& samples) {
    const auto lamp_of = [&](int lane) -> auto& { return scene.lights.area[choices[lane].index]; };
    const Eight<AreaLight> lamps(lamp_of);
    const Eight<Surface> surfaces(
        [&](int lane) -> auto& { return scene.surfaces[lamp_of(lane).primitive.surface]; });
    each_lane([&](int lane) {
        LightQuery query = queries[lane];
        samples.set(lane, sample_area_light<F>(scene, lamps[lane], surfaces[lane], choices[lane],
                                               query.from, unit_float(query.random.y)));
    });
}

/// For a scene with lamps alone. Returns false if a chosen one has a texture, or is a cylinder.
bool sample_plain_lamps(const SceneView& scene, const Eight<LightQuery>& queries,
                        Eight<LightSample>& samples) {
    Eight<Choice> choices;
    bool plain = true;
    bool triangles = true;
    for (int lane = 0; lane < vector_lanes; ++lane) {
        const Choice choice = scene.lights.choice.choose(queries[lane].random.x);
        choices.set(lane, choice);
        const AreaLight& lamp = scene.lights.area[choice.index];
        plain &= lamp.radiance.texture == no_texture;
        plain &= lamp.primitive.kind != PrimitiveKind::Cylinder;
        triangles &= lamp.primitive.kind == PrimitiveKind::Triangle;
    }
    if (!plain) return false;
    constexpr Features both_sides = feature::layers;
    if (triangles) {
        sample_eight_lamps<both_sides>(scene, queries, choices, samples);
    } else {
        sample_eight_lamps<both_sides | feature::analytic_shapes>(scene, queries, choices, samples);
    }
    return true;
}

}  // namespace

void sample_eight_lights(const SceneView& scene, const Eight<LightQuery>& queries,
                         Eight<LightSample>& samples) {
    const LightsView& lights = scene.lights;
    const bool lamps_alone = lights.area_count > 0 && lights.area_count == lights.choice.count &&
                             !has_tree<feature::all>(lights);
    if (lamps_alone && sample_plain_lamps(scene, queries, samples)) return;
    for (int lane = 0; lane < vector_lanes; ++lane) {
        const LightQuery query = queries[lane];
        samples.set(lane, sample_light<feature::all>(scene, query.from, query.random,
                                                     {query.normal, true}));
    }
}

}  // namespace rekindle
