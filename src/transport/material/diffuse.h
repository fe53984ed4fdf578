// Lambert's matte surface.
#pragma once

#include "transport/material/contract.h"

namespace rekindle {

/// The head's parameter is its reflectance.
struct Diffuse {
    using Description = DiffuseMaterial;
    static constexpr Features needs = feature::none;

    static MaterialEntry build(const Description& diffuse, RecordBuilder& builder) {
        return builder.reflector(diffuse.reflectance);
    }

    template <Features F>
    class Lobes {
    public:
        Lobes() = default;

        RK_INLINE Lobes(const MaterialsView& /*materials*/, const Leaf<F>& leaf,
                        TexturePoint /*point*/)
            : reflectance_(leaf.colour) {}

        RK_INLINE bool wants_light() const { return !is_black(reflectance_); }

        RK_INLINE BsdfValue evaluate(Vec3 /*viewer*/, Vec3 light) const {
            const float cosine_pdf = max(light.z, 0.0F) * inv_pi;
            return {reflectance_ * cosine_pdf, cosine_pdf};
        }

        RK_INLINE BsdfSample sample(Vec3 /*viewer*/, Vec2 u, float /*u_lobe*/) const {
            Vec3 light = sample_cosine_hemisphere(u);
            return {light, light.z > 0 ? reflectance_ : Rgb{}, light.z * inv_pi, 1};
        }

        RK_INLINE float picked_width(float /*u_lobe*/) const { return diffuse_width; }

    private:
        Rgb reflectance_{};
    };
};

}  // namespace rekindle
