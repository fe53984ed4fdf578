#include "scene/light_table.h"

#include "scene/near_lights.h"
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

/// Each is a walk down the tree, which does most of their work. Its misjudgements add up from level
/// to level, so a deep tree needs one more.
uint32_t candidates_from(const LightTreeView& tree) { return tree.count < 1024 ? 2 : 3; }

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
        result.light.screen = spot.screen.value_or(Vec2{0, 0});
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

/// A scene's lights on the host. They must be added in the order of their numbers.
struct LightList {
    std::vector<Emitter> emitters;
    std::vector<LightShare> parts;  ///< one for each light
    std::vector<AreaLight> area;
    std::vector<uint32_t> sides;  ///< for each area light, `Flipped` and `EmitsBothSides`
    std::vector<DeltaLight> delta;
    uint32_t separate_lamps = 0;  ///< that are lit; exact only below `least_lamps_for_tree`

    void add(const Lamp& lamp, const SceneSpace& space, const MaterialTable& materials) {
        const Parameter& radiance = *lamp.placed.shape->radiance;
        const bool both_sides = lamp.placed.shape->emits_both_sides;
        const double exitance = (both_sides ? 2 : 1) * pi * luminance(materials.mean(radiance));
        Geometry geometry;
        const uint32_t flags = geometry.add(lamp.placed, space, lamp.numbers, 0);
        Emitter whole;
        for (const Primitive& primitive : geometry.primitives) {
            area.push_back({primitive, materials.record(radiance)});
            sides.push_back((flags & Surface::Flipped) |
                            (both_sides ? Surface::EmitsBothSides : 0));
            const double power = exitance * area_of<feature::all>(primitive);
            parts.push_back({emitters.size(), power});
            whole.strength += power;
        }
        emitters.push_back(whole);
        if (whole.strength > 0) {
            separate_lamps +=
                count_lamps(geometry.primitives, least_lamps_for_tree - separate_lamps);
        }
    }

    void add(const DeltaEmitter& compiled) {
        delta.push_back(compiled.light);
        add_whole(compiled.emitter);
        if (!compiled.emitter.distant && compiled.emitter.strength > 0) ++separate_lamps;
    }

    void add_whole(const Emitter& emitter) {
        parts.push_back({emitters.size(), emitter.strength});
        emitters.push_back(emitter);
    }

    std::vector<NearLight> near_lights() const {
        std::vector<NearLight> near;
        for (uint32_t index = 0; index < parts.size(); ++index) {
            if (emitters[parts[index].emitter].distant) continue;
            near.push_back(index < area.size() ? near_light(area[index].primitive, sides[index])
                                               : near_light(delta[index - area.size()]));
            near.back().power = parts[index].strength;
            near.back().index = index;
        }
        return near;
    }
};

}  // namespace

LightTable::LightTable(Device& device, const SceneDescription& scene, const SceneSpace& space,
                       std::span<const Lamp> lamps, const MaterialTable& materials,
                       const SkyTable& sky) {
    LightList list;
    for (const Lamp& lamp : lamps) list.add(lamp, space, materials);
    for (const LightDescription& description : scene.lights) {
        list.add(std::visit(DeltaCompiler{space, materials}, description));
    }
    if (scene.sky) list.add_whole({pi * sky.mean_luminance(*scene.sky), true});

    area_ = {device, list.area, "the lights"};
    delta_ = {device, list.delta, "the lights"};
    std::vector<double> weights = selection_weights(list.emitters, list.parts);
    const bool many = list.separate_lamps >= least_lamps_for_tree;
    if (many) weights = plant_tree(device, list.near_lights(), weights);
    const DiscreteView row = choice_.add_row(weights);
    const LightTreeView tree =
        many ? LightTreeView{nodes_.data(), leaf_lights_.data(), area_leaves_.data(),
                             uint32_t(nodes_.size() + 1), row.starts[1]}
             : LightTreeView{};
    const uint32_t candidates = many ? candidates_from(tree) : count_candidates(list.parts);
    view_ = {choice_.upload(device),
             area_.data(),
             delta_.data(),
             uint32_t(area_.size()),
             uint32_t(delta_.size()),
             scene.sky.has_value(),
             scene.sky ? sky.view(*scene.sky) : SkyView{},
             candidates,
             UINT32_MAX / candidates,
             tree};
}

std::vector<double> LightTable::plant_tree(Device& device, std::vector<NearLight> near,
                                           std::span<const double> weights) {
    LightTree tree = build_light_tree(std::move(near));
    std::vector<bool> in_tree(weights.size());
    std::vector<uint32_t> area_leaves(area_.size());
    for (uint32_t leaf = 0; leaf < tree.lights.size(); ++leaf) {
        in_tree[tree.lights[leaf]] = true;
        if (tree.lights[leaf] < area_leaves.size()) area_leaves[tree.lights[leaf]] = leaf;
    }
    std::vector<double> grouped{0};
    for (uint32_t light = 0; light < weights.size(); ++light) {
        if (in_tree[light]) {
            grouped.front() += weights[light];
        } else {
            grouped.push_back(weights[light]);
            tree.lights.push_back(light);
        }
    }
    nodes_ = {device, tree.nodes, "the lights"};
    leaf_lights_ = {device, tree.lights, "the lights"};
    area_leaves_ = {device, area_leaves, "the lights"};
    return grouped;
}

}  // namespace rekindle
