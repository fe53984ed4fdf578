// `KHR_materials_iridescence`: light that bounces within a thin film interferes with itself. The
// sum over wavelengths has a closed form (Belcour and Barla 2017).
#pragma once

#include "transport/material/pbr/facets.h"

namespace rekindle {

/// A film as it is seen at one angle.
class ThinFilm {
public:
    RK_INLINE ThinFilm(float eta, float nanometres, float cosine) {
        // A film of no thickness is no film.
        const float fade = clamp(nanometres * (1 / 0.03F), 0.0F, 1.0F);
        eta_ = lerp(1.0F, max(eta, 1.0F), square(fade) * (3 - 2 * fade));
        const float inner_cosine = safe_sqrt(1 - divide(1 - square(cosine), square(eta_)));
        top_ = eta_ > 1 ? lerp(head_on_reflectance(eta_), 1.0F, schlick_weight(cosine)) : 0;
        inner_rise_ = schlick_weight(inner_cosine);
        const float detour = 2 * eta_ * nanometres * inner_cosine;
        once_ = fringe(detour);
        twice_ = fringe(2 * detour);
    }

    /// Of the film on a base that has this reflectance head on.
    RK_INLINE Rgb reflectance(Rgb base) const {
        return {channel(base.x, once_.x, twice_.x), channel(base.y, once_.y, twice_.y),
                channel(base.z, once_.z, twice_.z)};
    }

private:
    /// The mean, under each primary, of the cosine of the phase that this many nanometres add. The
    /// eye's three responses are taken as Gaussians over the wave number.
    RK_INLINE static Rgb fringe(float nanometres) {
        const float microns = min(nanometres * 1e-3F, 1e3F);
        const auto band = [&](float area, float waves_per_micron, float spread) {
            return area * sincos_turns(waves_per_micron * microns).cos *
                   exp(-spread * square(microns));
        };
        const Vec3 xyz{band(0.84659F, 1.6810F, 0.170855F) + band(0.15387F, 2.2399F, 0.178766F),
                       band(1.00022F, 1.7953F, 0.367331F), band(1.00112F, 2.2084F, 0.261035F)};
        return {dot(xyz, {3.2404542F, -1.5371385F, -0.4985314F}),
                dot(xyz, {-0.9692660F, 1.8760108F, 0.0415560F}),
                dot(xyz, {0.0556434F, -0.2040259F, 1.0572252F})};
    }

    RK_INLINE float channel(float base, float once, float twice) const {
        const float amplitude = sqrt(min(base, 0.9999F));
        const float base_eta = divide(1 + amplitude, 1 - amplitude);
        const float bottom = lerp(head_on_reflectance(divide(base_eta, eta_)), 1.0F, inner_rise_);
        const float round_trip = min(top_ * bottom, 0.9999F);
        const float from_below = divide(square(1 - top_) * bottom, 1 - round_trip);
        // A wave turns over where it meets a denser medium.
        const float echo = base_eta < eta_ ? sqrt(round_trip) : -sqrt(round_trip);
        const float interference = 2 * (from_below - (1 - top_)) * echo * fma(echo, twice, once);
        return clamp(top_ + from_below + interference, 0.0F, 1.0F);
    }

    float eta_;
    float top_;         ///< the reflectance of its upper face
    float inner_rise_;  ///< Schlick's weight at its lower face
    Rgb once_, twice_;  ///< the fringes of one and of two round trips
};

}  // namespace rekindle
