// Paths in flight, as a structure of arrays. A slot is not a pixel: it holds any path in turn.
#pragma once

#include "device/buffer.h"
#include "transport/path.h"

namespace rekindle {

/// Each array has 16-byte elements, so a lane moves a field with one instruction and neighbouring
/// lanes fill whole cache lines.
class PoolView {
public:
    struct alignas(16) Field {
        Vec3 vector;
        float scalar;
    };

    static constexpr uint32_t fields = 10;
    /// The first arrays hold the rays and their hits. They may lie apart, in faster memory.
    static constexpr uint32_t ray_fields = 4;

    RK_INLINE PoolView(Field* memory, uint32_t size) : PoolView(memory, memory, size) {}
    RK_INLINE PoolView(Field* memory, Field* rays, uint32_t size)
        : memory_(memory), rays_(rays), size_(size) {}

    RK_INLINE uint32_t size() const { return size_; }

    RK_INLINE void store(uint32_t slot, const Path& path) const {
        store_ray(Origin, slot, path.ray);
        at(Throughput, slot) = {path.throughput, path.scatter_pdf};
        at(Radiance, slot) = {path.radiance, path.eta};
        at(Identity, slot) = {{float_from_bits(path.pixel.key()), float_from_bits(path.sample),
                               float_from_bits(path.depth)},
                              float_from_bits(no_instance)};
    }

    /// After `store_hit`, the ray's `t_max` is the hit's distance.
    RK_INLINE Path path(uint32_t slot) const {
        const Field throughput = at(Throughput, slot);
        const Field radiance = at(Radiance, slot);
        const Field identity = at(Identity, slot);
        const uint32_t key = float_bits(identity.vector.x);
        return {ray(slot),
                throughput.vector,
                throughput.scalar,
                radiance.vector,
                radiance.scalar,
                {uint16_t(key), uint16_t(key >> 16)},
                float_bits(identity.vector.y),
                float_bits(identity.vector.z)};
    }

    RK_INLINE void store(uint32_t slot, const ShadowRay& shadow) const {
        store_ray(ShadowOrigin, slot, shadow.ray);
        at(ShadowRadiance, slot) = {shadow.radiance, 0};
    }

    /// The path's own ray for a closest hit, or its shadow ray for any hit.
    RK_INLINE Ray ray(uint32_t slot, Query query = Query::ClosestHit) const {
        const uint32_t first = query == Query::AnyHit ? ShadowOrigin : Origin;
        const Field origin = at(first, slot);
        const Field direction = at(first + 1, slot);
        return {origin.vector, direction.vector, origin.scalar};
    }

    /// Without `feature::instances` it leaves the hit's instance as `store` set it, to none. So a
    /// kernel with that feature may read the hit.
    template <Features F>
    RK_INLINE void store_hit(uint32_t slot, Hit hit) const {
        at(Origin, slot).scalar = hit.t;
        at(Direction, slot).scalar = float_from_bits(hit.primitive);
        if (has_any(F, feature::instances))
            at(Identity, slot).scalar = float_from_bits(hit.instance);
    }

    template <Features F>
    RK_INLINE Hit hit(uint32_t slot) const {
        const Field origin = at(Origin, slot);
        const Field direction = at(Direction, slot);
        return {
            origin.scalar, float_bits(direction.scalar),
            has_any(F, feature::instances) ? float_bits(at(Identity, slot).scalar) : no_instance};
    }

    RK_INLINE Rgb shadow_radiance(uint32_t slot) const {
        const Field field = at(ShadowRadiance, slot);
        return field.vector;
    }

    RK_INLINE ShadowRay shadow(uint32_t slot) const {
        return {ray(slot, Query::AnyHit), shadow_radiance(slot)};
    }

    /// For a shadow ray that has passed a layer.
    RK_INLINE void update(uint32_t slot, const ShadowRay& shadow) const {
        store_ray(ShadowOrigin, slot, shadow.ray);
        at(ShadowRadiance, slot).vector = shadow.radiance;
    }

    /// A shadow ray's hit. It borrows the place of the path's, which comes later.
    template <Features F>
    RK_INLINE void store_layer(uint32_t slot, Hit layer) const {
        at(ShadowDirection, slot).scalar = layer.t;
        store_hit<F>(slot, {at(Origin, slot).scalar, layer.primitive, layer.instance});
    }

    template <Features F>
    RK_INLINE Hit layer(uint32_t slot) const {
        const Hit borrowed = hit<F>(slot);
        return {at(ShadowDirection, slot).scalar, borrowed.primitive, borrowed.instance};
    }

    /// `Path::passed` has the last free place, beside the shadow ray's light. So it must be stored
    /// after a shadow ray, and only kernels that need it pay for it.
    template <Features F>
    RK_INLINE void store_passed(uint32_t slot, float passed) const {
        if (has_any(F, feature::layers)) at(ShadowRadiance, slot).scalar = passed;
    }

    template <Features F>
    RK_INLINE float passed(uint32_t slot) const {
        return has_any(F, feature::layers) ? at(ShadowRadiance, slot).scalar : 0;
    }

    /// Only scenes with media store and load these.
    RK_INLINE void store_media(uint32_t slot, const Path& path, uint16_t shadow_medium) const {
        at(Media, slot) = {{float_from_bits(path.medium), float_from_bits(path.stretches), 0},
                           float_from_bits(shadow_medium)};
    }

    RK_INLINE void load_media(uint32_t slot, Path& path) const {
        const Field media = at(Media, slot);
        path.medium = uint16_t(float_bits(media.vector.x));
        path.stretches = uint16_t(float_bits(media.vector.y));
    }

    RK_INLINE void store_shadow_medium(uint32_t slot, uint16_t medium) const {
        at(Media, slot).scalar = float_from_bits(medium);
    }

    RK_INLINE uint16_t shadow_medium(uint32_t slot) const {
        return uint16_t(float_bits(at(Media, slot).scalar));
    }

    /// That of the path's ray, or of its shadow ray.
    RK_INLINE void store_weight(uint32_t slot, Query query, Rgb weight) const {
        at(query == Query::AnyHit ? ShadowRadiance : Throughput, slot).vector = weight;
    }

    RK_INLINE void store(uint32_t slot, Tracking::Saved saved) const {
        at(Progress, slot) = {{saved.t, saved.depth_left, saved.kept},
                              float_from_bits(saved.random)};
    }

    RK_INLINE Tracking::Saved tracking(uint32_t slot) const {
        const Field saved = at(Progress, slot);
        return {saved.vector.x, saved.vector.y, float_bits(saved.scalar), saved.vector.z};
    }

    RK_INLINE void store_radiance(uint32_t slot, const Path& path) const {
        at(Radiance, slot) = {path.radiance, path.eta};
    }

private:
    enum Array : uint8_t {
        Origin,
        Direction,
        ShadowOrigin,
        ShadowDirection,
        Throughput,
        Radiance,
        Identity,
        ShadowRadiance,
        Media,
        Progress,  ///< of a `Tracking`
    };

    RK_INLINE Field& at(uint32_t array, uint32_t slot) const {
        return (array < ray_fields ? rays_ : memory_)[array * size_ + slot];
    }

    RK_INLINE void store_ray(uint32_t first, uint32_t slot, const Ray& ray) const {
        at(first, slot) = {ray.origin, ray.t_max};
        at(first + 1, slot) = {ray.direction, 0};
    }

    Field* memory_;
    Field* rays_;
    uint32_t size_;
};

/// Owns a pool's memory: 160 bytes a slot, of which a scene with no media touches 128.
class PathPool {
public:
    PathPool(Device& device, uint32_t size)
        : memory_(device, size_t{size} * PoolView::fields, "the paths in flight (lower `pool`)") {}

    PoolView view() const { return {memory_.data(), uint32_t(memory_.size() / PoolView::fields)}; }

private:
    Buffer<PoolView::Field> memory_;
};

}  // namespace rekindle
