// Choosing a light and a point on it, and the density of that choice.
#pragma once

#include "transport/scene_view.h"

namespace rekindle {

struct LightSample {
    Vec3 direction;
    Rgb weight;  ///< radiance / pdf, or black if the sample failed
    /// Per solid angle, and zero for a delta light. It is for `mis_weight`: under a light tree, it
    /// has the nominal probability of the light.
    float pdf;
    Flag distant;
    Vec3 end;  ///< where a shadow ray stops, or the direction of a distant light
};

/// The power heuristic's weight for a sample of density `own`. Zero or less stands for a delta.
RK_INLINE float mis_weight(float own, float other) {
    return own >= smallest_normal ? reciprocal(1 + square(divide(other, own))) : 1;
}

/// 1 − cos of the half angle that a sphere subtends, or zero from its surface or inside.
RK_INLINE float cone_height(const Primitive& sphere, Vec3 from) {
    const Vec3 to_centre = sphere.a - from;
    const float sine_squared = divide(square(sphere.b.x), dot(to_centre, to_centre));
    return sine_squared < 0.9999F ? divide(sine_squared, 1 + sqrt(1 - sine_squared)) : 0;
}

/// A sphere that emits outwards is sampled by solid angle, and everything else by area.
template <Features F>
RK_INLINE bool sampled_as_cone(const Primitive& primitive, const Surface& surface) {
    return has_any(F, feature::analytic_shapes) && primitive.kind == PrimitiveKind::Sphere &&
           !surface.is(Surface::Flipped);
}

/// Above zero on a side that emits. `cosine` is to the front's normal.
template <Features F>
RK_INLINE float emitting_cosine(const Surface& surface, float cosine) {
    return has_any(F, feature::layers) && surface.is(Surface::EmitsBothSides) ? abs(cosine)
                                                                              : cosine;
}

template <Features F>
RK_INLINE float area_of(const Primitive& primitive) {
    if constexpr (has_any(F, feature::analytic_shapes)) {
        if (primitive.kind == PrimitiveKind::Sphere) return 4 * pi * square(primitive.b.x);
        if (primitive.kind == PrimitiveKind::Disk) {
            return pi * length(cross(primitive.b, primitive.c));
        }
        if (has_any(F, feature::cylinders) && primitive.kind == PrimitiveKind::Cylinder) {
            return 2 * pi * length(cross(primitive.b, primitive.c));
        }
    }
    return 0.5F * length(cross(primitive.b - primitive.a, primitive.c - primitive.a));
}

/// The density per solid angle, at `from`, of a point that is `distance` away on this primitive and
/// seen at the given cosine. The chance of choosing the primitive is not included.
template <Features F>
RK_INLINE float primitive_pdf(const Primitive& primitive, const Surface& surface, Vec3 from,
                              float distance, float cosine) {
    if (sampled_as_cone<F>(primitive, surface)) {
        const float height = cone_height(primitive, from);
        return height > 0 ? reciprocal(2 * pi * height) : 0;
    }
    return divide(square(distance), cosine * area_of<F>(primitive));
}

/// The near point of a sphere along a direction that is uniform in its cone.
RK_INLINE Location sample_visible_sphere(const Primitive& sphere, Vec3 from, Vec2 u) {
    const Vec3 to_centre = sphere.a - from;
    const float distance = length(to_centre);
    const Vec3 ray = sample_cone(u, cone_height(sphere, from));
    // In units of the radius, the ray passes the centre at `miss`, and enters a half chord earlier.
    const Vec2 across = Vec2{ray.x, ray.y} * divide(distance, sphere.b.x);
    const float miss_squared = fma(across.x, across.x, across.y * across.y);
    const Vec3 miss{across.x * ray.z, across.y * ray.z, -fma(across.x, ray.x, across.y * ray.y)};
    const Vec3 outward = fma(ray, -safe_sqrt(1 - miss_squared), miss);
    return on_sphere(sphere, normalize(Frame::around(to_centre / distance).to_world(outward)));
}

template <Features F>
RK_INLINE Location sample_primitive(const Primitive& primitive, const Surface& surface, Vec3 from,
                                    Vec2 u) {
    if constexpr (has_any(F, feature::analytic_shapes)) {
        if (sampled_as_cone<F>(primitive, surface)) {
            return sample_visible_sphere(primitive, from, u);
        }
        if (primitive.kind == PrimitiveKind::Sphere) return on_sphere(primitive, sample_sphere(u));
        if (primitive.kind == PrimitiveKind::Disk) return on_disk(primitive, sample_disk(u));
        if (has_any(F, feature::cylinders) && primitive.kind == PrimitiveKind::Cylinder) {
            const Frame across = Frame::around(normalize(primitive.b));
            const SinCos angle = sincos_turns(u.y);
            return on_cylinder(primitive, across.to_world({angle.cos, angle.sin, 0}), u.x);
        }
    }
    return on_triangle(primitive, sample_triangle(u));
}

template <Features F>
RK_INLINE LightSample sample_area_light(const SceneView& scene, const AreaLight& light,
                                        const Surface& surface, const Choice& choice, Vec3 from,
                                        float second) {
    Location location =
        sample_primitive<F>(light.primitive, surface, from, {choice.remainder, second});
    const float distance = length(location.position - from);
    Vec3 direction = (location.position - from) / distance;
    const float cosine = emitting_cosine<F>(
        surface, dot(direction, location.normal) * (surface.is(Surface::Flipped) ? 1 : -1));
    const float pdf =
        choice.probability * primitive_pdf<F>(light.primitive, surface, from, distance, cosine);
    if (!(cosine > 0 && pdf > 0 && pdf < infinity)) return {};

    Rgb radiance = light.radiance.factor;
    if (has_any(F, feature::textures) && light.radiance.texture != no_texture) {
        const SurfacePoint point =
            describe<F>(light.primitive, surface, scene.attributes, location);
        radiance = evaluate<F>(scene.materials.textures, light.radiance, point);
    }
    return {direction, radiance / pdf, pdf, false, location.off_surface(-direction)};
}

template <Features F>
RK_INLINE LightSample sample_delta_light(const SceneView& scene, const Choice& choice, Vec3 from) {
    const DeltaLight& light = scene.lights.delta[choice.index - scene.lights.area_count];
    Rgb strength = light.strength.factor;
    if (light.kind == DeltaLight::Kind::Directional) {
        return {-light.axes.z, strength / choice.probability, 0, true, -light.axes.z};
    }
    const float distance = length(light.position - from);
    if (!(distance > 0)) return {};
    const Vec3 direction = (light.position - from) / distance;
    if (light.kind == DeltaLight::Kind::Spot) {
        const Vec3 local = light.axes.to_local(-direction);
        const float angle = atan2(sqrt(fma(local.x, local.x, local.y * local.y)), local.z);
        if (!(angle < light.cutoff_angle)) return {};
        Vec2 uv = Vec2{local.x, local.y} * divide(0.5F, local.z * light.tan_cutoff);
        float share = min((light.cutoff_angle - angle) * light.inverse_falloff, 1.0F);
        if (has_any(F, feature::rare_materials) && light.screen.x > 0) {
            uv = Vec2{divide(local.x, light.screen.x), divide(local.y, light.screen.y)} *
                 divide(-0.5F, local.z);
            if (!(max(abs(uv.x), abs(uv.y)) <= 0.5F)) return {};
            share = reciprocal(local.z * local.z * local.z);
        }
        strength =
            evaluate<F>(scene.materials.textures, light.strength, uv + Vec2{0.5F, 0.5F}) * share;
    }
    return {direction, strength / (square(distance) * choice.probability), 0, false,
            light.position};
}

template <Features F>
RK_INLINE bool has_tree(const LightsView& lights) {
    return has_any(F, feature::light_tree) && lights.tree.count > 0;
}

/// `random` is uniform over all 32 bits. There must be a light.
template <Features F>
RK_INLINE LightChoice choose_light(const LightsView& lights, Vec3 from, const Facing& facing,
                                   uint32_t random) {
    const LightTreeView& tree = lights.tree;
    if (has_tree<F>(lights) && random >> 1 < tree.numbers) {
        return tree.choose(random >> 1, from, facing);
    }
    Choice choice = lights.choice.choose(random);
    if (has_tree<F>(lights)) choice.index = tree.lights[tree.count + choice.index - 1];
    return {choice};
}

/// Chooses a light with the first number, whose remainder then helps to choose the point.
template <Features F>
RK_INLINE LightSample sample_light(const SceneView& scene, Vec3 from, RandomPair random,
                                   const Facing& facing = {}) {
    const LightsView& lights = scene.lights;
    if (lights.choice.count == 0) return {};
    const LightChoice choice = choose_light<F>(lights, from, facing, random.x);
    if (!has_any(F, feature::distant_and_point_lights) || choice.index < lights.area_count) {
        const AreaLight lamp = load_record(lights.area + choice.index);
        Surface surface{};
        if constexpr (has_any(F, feature::analytic_shapes | feature::textures)) {
            surface = load_record(scene.surfaces + lamp.primitive.surface);
        }
        LightSample light =
            sample_area_light<F>(scene, lamp, surface, choice, from, unit_float(random.y));
        if constexpr (has_any(F, feature::light_tree)) light.pdf *= choice.nominal_ratio;
        return light;
    }
    if (choice.index < lights.area_count + lights.delta_count) {
        return sample_delta_light<F>(scene, choice, from);
    }
    const SkySample sky = lights.sky.sample(choice.remainder, random.y);
    const float pdf = choice.probability * sky.value.pdf;
    if (!(pdf > 0)) return {};
    return {sky.direction, sky.value.radiance / pdf, pdf, true, sky.direction};
}

/// Light that a ray found by itself, and the density with which `sample_light` finds it too.
struct Emission {
    Rgb radiance;
    float pdf;
};

RK_INLINE Emission sky_emission(const LightsView& lights, Vec3 direction) {
    const SkyValue sky = lights.sky.evaluate(direction);
    return {sky.radiance, sky.pdf * lights.choice.probability(lights.choice.count - 1)};
}

/// For a ray that hit an emitting surface at distance `t`.
template <Features F>
RK_INLINE Emission surface_emission(const SceneView& scene, const Primitive& primitive,
                                    const Surface& surface, const SurfacePoint& point,
                                    const Ray& ray, float t) {
    const float cosine = emitting_cosine<F>(surface, -dot(ray.direction, point.geometric_normal));
    if (!(cosine > 0)) return {};
    const uint32_t index = primitive.id + surface.light_offset;
    const ParameterRecord radiance = load_record(&scene.lights.area[index].radiance);
    const float probability = has_tree<F>(scene.lights)
                                  ? scene.lights.tree.nominal_probability(index, ray.origin)
                                  : scene.lights.choice.probability(index);
    return {evaluate<F>(scene.materials.textures, radiance, point),
            probability * primitive_pdf<F>(primitive, surface, ray.origin, t, cosine)};
}

}  // namespace rekindle
