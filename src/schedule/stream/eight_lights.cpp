#include "schedule/stream/eight_lights.h"

namespace rekindle {
namespace {

/// All eight are of one kind. They may shine on both sides, but spheres do not shine inwards.
template <PrimitiveKind Kind>
RK_VECTOR_STAGE void sample_eight_lamps(const SceneView& scene, const Eight<LightQuery>& queries,
                                        const Eight<DiscreteView::Item>& items,
                                        Eight<LightSample>& samples) {
    const auto lamp_of = [&](int lane) -> auto& { return scene.lights.area[items[lane].index]; };
    const Eight<AreaLight> lamps(lamp_of);
    const Eight<Surface> surfaces(
        [&](int lane) -> auto& { return scene.surfaces[lamp_of(lane).primitive.surface]; });
    each_lane([&](int lane) {
        LightQuery query = queries[lane];
        AreaLight lamp = lamps[lane];
        Surface surface = surfaces[lane];
        lamp.primitive.kind = Kind;
        surface.flags &= Surface::EmitsBothSides;
        samples.set(lane, sample_area_light<feature::layers | feature::analytic_shapes>(
                              scene, lamp, surface, items[lane].choice(), query.from,
                              unit_float(query.random.y)));
    });
}

/// For a scene with lamps alone. Returns false unless the chosen ones have no textures, and are all
/// triangles or all spheres.
bool sample_plain_lamps(const SceneView& scene, const Eight<LightQuery>& queries,
                        Eight<LightSample>& samples) {
    Eight<DiscreteView::Item> items;
    bool triangles = true;
    bool spheres = true;
    for (int lane = 0; lane < vector_lanes; ++lane) {
        const DiscreteView::Item item = scene.lights.choice.find(queries[lane].random.x);
        items.set(lane, item);
        const AreaLight& lamp = scene.lights.area[item.index];
        if (lamp.radiance.texture != no_texture ||
            scene.surfaces[lamp.primitive.surface].is(Surface::Flipped))
            return false;
        triangles &= lamp.primitive.kind == PrimitiveKind::Triangle;
        spheres &= lamp.primitive.kind == PrimitiveKind::Sphere;
    }
    if (triangles) sample_eight_lamps<PrimitiveKind::Triangle>(scene, queries, items, samples);
    if (spheres) sample_eight_lamps<PrimitiveKind::Sphere>(scene, queries, items, samples);
    return triangles || spheres;
}

/// A large map's tables are far from the cache, and each sample reads three in turn. This asks for
/// all eight lanes' parts of one table before it waits for any.
void prefetch_sky(const LightsView& lights, const Eight<LightQuery>& queries) {
    const SkyView& sky = lights.sky;
    uint32_t rows[vector_lanes];
    const uint32_t* guides[vector_lanes];
    for (int lane = 0; lane < vector_lanes; ++lane) {
        const RandomPair random = queries[lane].random;
        rows[lane] = sky.rows.find(random.y).index;
        const auto part =
            uint32_t(lights.choice.choose(random.x).remainder * float(sky.columns.count));
        guides[lane] = sky.columns.row(rows[lane]).guide + part;
        __builtin_prefetch(guides[lane]);
    }
    for (int lane = 0; lane < vector_lanes; ++lane) {
        const uint32_t column = *guides[lane];
        const SkyTexel* texel = sky.texels + size_t{rows[lane]} * sky.columns.count + column;
        __builtin_prefetch(sky.columns.row(rows[lane]).starts + column);
        __builtin_prefetch(texel);
        __builtin_prefetch(texel + sky.columns.count);
    }
}

}  // namespace

void sample_eight_lights(const SceneView& scene, const Eight<LightQuery>& queries,
                         Eight<LightSample>& samples) {
    const LightsView& lights = scene.lights;
    const bool lamps_alone = lights.area_count > 0 && lights.area_count == lights.choice.count &&
                             !has_tree<feature::all>(lights);
    if (lamps_alone && sample_plain_lamps(scene, queries, samples)) return;
    if (lights.has_sky && lights.sky.texels != nullptr && lights.choice.count > 0)
        prefetch_sky(lights, queries);
    for (int lane = 0; lane < vector_lanes; ++lane) {
        const LightQuery query = queries[lane];
        samples.set(lane, sample_light<feature::all>(scene, query.from, query.random,
                                                     {query.normal, true}));
    }
}

}  // namespace rekindle
