#include "schedule/stream/eight_lights.h"

namespace rekindle {
namespace {

template <Features F>
RK_VECTOR_STAGE void sample_eight_lamps(const SceneView& scene,
                                        const Eight<LightQuestion>& questions,
                                        const Eight<Choice>& choices, Eight<LightSample>& samples) {
    const auto lamp_of = [&](int lane) -> auto& { return scene.lights.area[choices[lane].index]; };
    const Eight<AreaLight> lamps(lamp_of);
    const Eight<Surface> surfaces(
        [&](int lane) -> auto& { return scene.surfaces[lamp_of(lane).primitive.surface]; });
    each_lane([&](int lane) {
        LightQuestion question = questions[lane];
        samples.set(lane, sample_area_light<F>(scene, lamps[lane], surfaces[lane], choices[lane],
                                               question.from, unit_float(question.random.y)));
    });
}

/// For a scene with lamps alone. Returns false if a chosen one has a texture, or is a cylinder.
bool sample_plain_lamps(const SceneView& scene, const Eight<LightQuestion>& questions,
                        Eight<LightSample>& samples) {
    Eight<Choice> choices;
    bool plain = true;
    bool triangles = true;
    for (int lane = 0; lane < vector_lanes; ++lane) {
        const Choice choice = scene.lights.choice.choose(questions[lane].random.x);
        choices.set(lane, choice);
        const AreaLight& lamp = scene.lights.area[choice.index];
        plain &= lamp.radiance.texture == no_texture;
        plain &= lamp.primitive.kind != PrimitiveKind::Cylinder;
        triangles &= lamp.primitive.kind == PrimitiveKind::Triangle;
    }
    if (!plain) return false;
    constexpr Features both_sides = feature::layers;
    if (triangles) {
        sample_eight_lamps<both_sides>(scene, questions, choices, samples);
    } else {
        sample_eight_lamps<both_sides | feature::analytic_shapes>(scene, questions, choices,
                                                                  samples);
    }
    return true;
}

}  // namespace

void sample_eight_lights(const SceneView& scene, const Eight<LightQuestion>& questions,
                         Eight<LightSample>& samples) {
    const LightsView& lights = scene.lights;
    const bool lamps_alone = lights.area_count > 0 && lights.area_count == lights.choice.count &&
                             !has_tree<feature::all>(lights);
    if (lamps_alone && sample_plain_lamps(scene, questions, samples)) return;
    for (int lane = 0; lane < vector_lanes; ++lane) {
        const LightQuestion question = questions[lane];
        samples.set(lane, sample_light<feature::all>(scene, question.from, question.random,
                                                     {question.normal, true}));
    }
}

}  // namespace rekindle
