// Every layer of an image, as kernels see it.
#pragma once

#include "film/film_view.h"
#include "rekindle/look.h"

namespace rekindle {

/// What tells a denoiser where the edges are: the first surface that is neither mirror nor glass.
struct SurfaceCues {
    Rgb albedo;  ///< times that of the mirrors and glass on the way
    Vec3 normal;
    Rgb emission;  ///< of the light or the sky that the camera sees directly
};

/// Sums over a pixel's first samples. A sample adds zero for a surface that it did not reach.
struct SurfaceSums {
    Rgb albedo;
    Vec3 normal;
    float depth;
    SurfaceCues cues;
    uint32_t hits;  ///< samples that have a depth
    uint32_t samples;
};

/// A sum of whole numbers over a pixel's first samples.
struct CountSum {
    uint32_t total;
    uint32_t samples;

    RK_INLINE float mean() const { return float(total) / float(max(samples, 1U)); }
};

/// What the ray through a pixel's centre meets, in the world's units. All is 0 if it meets nothing.
struct CentreHit {
    float z;
    Vec3 position;
    uint32_t object, material;
};

/// Only the buffers behind the layers that are read need be there.
struct LayerView {
    FilmView film;
    uint32_t width, height;
    const SurfaceSums* surfaces = nullptr;
    const CountSum* lengths = nullptr;
    const CentreHit* centres = nullptr;
    const CountSum* coverage = nullptr;  ///< null if the image is opaque
    const Rgb* denoised = nullptr;       ///< null if the colour is the film's
    /// If not null, the one layer that is read has these values, and there need be no film.
    const Vec3* developed = nullptr;
    const Vec3* developed_alpha = nullptr;

    RK_INLINE uint32_t pixels() const { return width * height; }

    RK_INLINE float alpha(uint32_t pixel) const {
        if (developed_alpha != nullptr) return developed_alpha[pixel].x;
        return coverage != nullptr ? coverage[pixel].mean() : 1;
    }

    /// A scalar layer has its number in all three channels. Colours are multiplied by alpha.
    RK_INLINE Vec3 value(Layer layer, uint32_t pixel) const {
        if (developed != nullptr) return developed[pixel];
        switch (layer) {
            case Layer::Colour:
            case Layer::Noisy: break;
            case Layer::Albedo: return mean(surfaces[pixel].albedo, surfaces[pixel].samples);
            case Layer::Normal: return mean(surfaces[pixel].normal, surfaces[pixel].samples);
            case Layer::Depth: return mean(splat(surfaces[pixel].depth), surfaces[pixel].hits);
            case Layer::Variance: return splat(square(film.standard_error(pixel)));
            case Layer::Samples: return splat(float(film.samples(pixel)));
            case Layer::Length: return splat(lengths[pixel].mean());
            case Layer::Z: return splat(centres[pixel].z);
            case Layer::Position: return centres[pixel].position;
            case Layer::Object: return splat(float(centres[pixel].object));
            case Layer::Material: return splat(float(centres[pixel].material));
        }
        if (layer == Layer::Colour && denoised != nullptr) return denoised[pixel];
        return film.mean(pixel);
    }

    /// The share of the followed samples that met a surface.
    RK_INLINE float hit_share(uint32_t pixel) const {
        return float(surfaces[pixel].hits) / float(max(surfaces[pixel].samples, 1U));
    }

    RK_INLINE SurfaceCues cues(uint32_t pixel) const {
        const SurfaceCues sums = surfaces[pixel].cues;
        const uint32_t samples = surfaces[pixel].samples;
        return {mean(sums.albedo, samples), mean(sums.normal, samples),
                mean(sums.emission, samples)};
    }

private:
    RK_INLINE static Vec3 mean(Vec3 total, uint32_t count) {
        const auto terms = float(max(count, 1U));
        return {total.x / terms, total.y / terms,
                total.z / terms};  // exact, unlike `Vec3`'s division
    }
};

}  // namespace rekindle
