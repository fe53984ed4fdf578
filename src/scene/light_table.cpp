#include "scene/light_table.h"

#include "transport/light.h"

namespace rekindle {
namespace {

/// What the scene calls one light: a whole shape, a delta light or the sky.
struct Emitter {
    double strength = 0;  ///< its power or, if it is distant, the irradiance that it gives
    bool distant = false;
};

/// One entry of the table, and its share of an emitter.
struct LightShare {
    size_t emitter;
    double strength;
};

/// Near and distant emitters have no common measure, so each group gets an equal share. Within a
/// group, a quarter is spread evenly, for the sake of dim lamps that light their own corner.
std::vector<double> selection_weights(const std::vector<Emitter>& emitters,
                                      const std::vector<LightShare>& parts) {
    double strengths[2] = {};
    double counts[2] = {};
    for (const Emitter& emitter : emitters) {
        strengths[int(emitter.distant)] += emitter.strength;
        counts[int(emitter.distant)] += emitter.strength > 0 ? 1 : 0;
    }
    std::vector<double> weights;
    weights.reserve(parts.size());
    for (const LightShare& part : parts) {
        const Emitter& emitter = emitters[part.emitter];
        const auto group = int(emitter.distant);
        weights.push_back(part.strength > 0
                              ? part.strength * (0.75 / strengths[group] +
                                                 0.25 / counts[group] / emitter.strength)
                              : 0);
    }
    return weights;
}

/// A candidate for each light, up to four. Two triangles count as one light, since one quad gains
/// too little from resampling to pay for it.
uint32_t count_candidates(const std::vector<LightShare>& parts) {
    constexpr uint32_t most = 4;
    uint32_t lights = 0;
    for (size_t i = 0; i < parts.size() && lights < most; ++i) {
        if (parts[i].strength > 0) ++lights;
        if (i + 1 < parts.size() && parts[i + 1].emitter == parts[i].emitter) ++i;
    }
    return std::max(lights, 1U);
}

struct DeltaEmitter {
    DeltaLight light;
    Emitter emitter;
};

struct DeltaCompiler {
    const SceneSpace& space;
    const MaterialTable& materials;

    DeltaEmitter operator()(const PointLight& point) const {
        return placed(DeltaLight::Kind::Point, {point.intensity}, point.position, 4 * pi);
    }

    DeltaEmitter operator()(const SpotLight& spot) const {
        const double cutoff = radians(spot.cutoff_degrees);
        const double beam = std::min(radians(spot.beam_degrees), cutoff);
        DeltaEmitter result = placed(DeltaLight::Kind::Spot, spot.intensity, spot.to_world.origin,
                                     2 * pi * (1 - std::cos((cutoff + beam) / 2)));
        result.light.axes = orientation(spot.to_world);
        result.light.cutoff_angle = float(cutoff);
        result.light.inverse_falloff = float(1 / std::max(cutoff - beam, 1e-9));
        result.light.tan_cutoff = float(std::tan(cutoff));
        return result;
    }

    DeltaEmitter operator()(const DirectionalLight& sun) const {
        DeltaLight light{};
        light.kind = DeltaLight::Kind::Directional;
        light.strength = materials.record({sun.irradiance});
        light.axes = Frame::around(to_float(normalize(sun.direction)));
        return {light, {luminance(sun.irradiance), true}};
    }

    /// Intensity is power per solid angle, which scales as an area does.
    DeltaEmitter placed(DeltaLight::Kind kind, Parameter intensity, Vec3d position,
                        double solid_angle) const {
        intensity.factor = to_float(to_double(intensity.factor) * (space.scale * space.scale));
        DeltaLight light{};
        light.kind = kind;
        light.strength = materials.record(intensity);
        light.position = space.point(position);
        return {light, {solid_angle * luminance(materials.mean(intensity)), false}};
    }
};

}  // namespace

LightTable::LightTable(Device& device, const SceneDescription& scene, const SceneSpace& space,
                       std::span<const Lamp> lamps, const MaterialTable& materials,
                       const SkyTable& sky) {
    std::vector<Emitter> emitters;
    std::vector<LightShare> parts;
    const auto add_whole = [&](const Emitter& emitter) {
        parts.push_back({emitters.size(), emitter.strength});
        emitters.push_back(emitter);
    };

    std::vector<AreaLight> area;
    for (const Lamp& lamp : lamps) {
        const Parameter& radiance = *lamp.placed.shape->radiance;
        const double exitance = pi * luminance(materials.mean(radiance));
        Geometry geometry;
        geometry.add(lamp.placed, space, lamp.numbers, 0);
        Emitter whole;
        for (const Primitive& primitive : geometry.primitives) {
            area.push_back({primitive, materials.record(radiance)});
            const double power = exitance * area_of<feature::all>(primitive);
            parts.push_back({emitters.size(), power});
            whole.strength += power;
        }
        emitters.push_back(whole);
    }

    std::vector<DeltaLight> delta;
    for (const LightDescription& description : scene.lights) {
        const DeltaEmitter compiled = std::visit(DeltaCompiler{space, materials}, description);
        delta.push_back(compiled.light);
        add_whole(compiled.emitter);
    }
    if (scene.sky) add_whole({pi * sky.mean_luminance(*scene.sky), true});

    area_ = {device, area, "the lights"};
    delta_ = {device, delta, "the lights"};
    choice_.add_row(selection_weights(emitters, parts));
    const uint32_t candidates = count_candidates(parts);
    view_ = {choice_.upload(device),
             area_.data(),
             delta_.data(),
             uint32_t(area.size()),
             uint32_t(delta.size()),
             scene.sky.has_value(),
             scene.sky ? sky.view(*scene.sky) : SkyView{},
             candidates,
             UINT32_MAX / candidates};
}

}  // namespace rekindle
