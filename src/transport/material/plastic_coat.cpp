#include "transport/material/plastic_coat.h"

#include <algorithm>

#include "transport/material/fresnel.h"
#include "transport/material/microfacet.h"

namespace rekindle {
namespace {

using Facets = Microfacets<feature::all>;

/// Consecutive Fibonacci numbers, whose lattice covers the unit square evenly.
constexpr int lattice_points = 610;
constexpr int lattice_stride = 377;

Vec2 lattice_point(int index) {
    return Vec2{float(index) + 0.5F, float(index * lattice_stride % lattice_points) + 0.5F} *
           (1.0F / lattice_points);
}

/// What one bounce at the coat does to light that arrives at this cosine.
struct Passage {
    double transmitted = 0;  ///< coming from outside
    double reflected = 0;    ///< coming from inside
};

Passage integrate_passage(const Facets& facets, float eta, float cosine) {
    const Vec3 viewer{safe_sqrt(1 - cosine * cosine), 0, cosine};
    const auto unmasked = [&](Vec3 light) { return abs(light.z) * facets.visibility(light); };
    Passage total;
    for (int index = 0; index < lattice_points; ++index) {
        const Vec3 facet = facets.sample(viewer, lattice_point(index));
        const float facet_cosine = max(dot(viewer, facet), 0.0F);
        const Fresnel entering = fresnel_dielectric(facet_cosine, eta);
        const Vec3 refracted = refract(viewer, facet, eta, entering);
        if (refracted.z < 0) total.transmitted += (1 - entering.reflectance) * unmasked(refracted);
        const Vec3 mirrored = reflect(viewer, facet);
        const Fresnel leaving = fresnel_dielectric(facet_cosine, 1 / eta);
        if (mirrored.z > 0) total.reflected += leaving.reflectance * unmasked(mirrored);
    }
    return {total.transmitted / lattice_points, total.reflected / lattice_points};
}

}  // namespace

float smooth_coat_internal_reflectance(float eta) {
    // From the thinner side there is no critical angle to integrate across, and the transmittance
    // from the denser side follows by reciprocity.
    constexpr int steps = 512;
    double transmitted = 0;
    for (int step = 0; step < steps; ++step) {
        const float cosine = (float(step) + 0.5F) / steps;
        transmitted += 2 * cosine * (1 - fresnel_dielectric(cosine, max(eta, 1 / eta)).reflectance);
    }
    return float(1 - transmitted / steps / square(max(eta, 1.0F)));
}

RoughCoat integrate_rough_coat(Distribution distribution, float alpha, float eta) {
    alpha = max(alpha, min_alpha);
    const Facets facets{alpha, alpha, distribution == Distribution::Beckmann};
    RoughCoat coat{};
    double reflected = 0;
    for (int entry = 0; entry < coat_table_size; ++entry) {
        const float cosine = max(float(entry) / (coat_table_size - 1), 1e-6F);
        const Passage passage = integrate_passage(facets, eta, cosine);
        coat.transmittance[entry] = float(passage.transmitted);
        reflected += 2 * cosine * passage.reflected;
    }
    // The plain mean of the entries, ends included, is what Mitsuba's rough plastic means.
    coat.internal_reflectance = float(reflected / coat_table_size);
    return coat;
}

Coat PlasticCoats::smooth(float eta, const PlasticCoats& earlier) {
    const auto [place, is_new] = smooth_.try_emplace(eta);
    if (!is_new) return place->second;
    const auto known = earlier.smooth_.find(eta);
    place->second = known != earlier.smooth_.end() ? known->second
                                                   : Coat{smooth_coat_internal_reflectance(eta), 0};
    return place->second;
}

Coat PlasticCoats::rough(Distribution distribution, float alpha, float eta,
                         const PlasticCoats& earlier) {
    const auto [place, is_new] = rough_.try_emplace({distribution, alpha, eta});
    if (!is_new) return place->second;
    RoughCoat coat{};
    if (const auto known = earlier.rough_.find(place->first); known != earlier.rough_.end()) {
        coat.internal_reflectance = known->second.internal_reflectance;
        std::copy_n(&earlier.tables_[known->second.table], coat_table_size,
                    coat.transmittance.begin());
    } else {
        coat = integrate_rough_coat(distribution, alpha, eta);
    }
    place->second = {coat.internal_reflectance, uint32_t(tables_.size())};
    tables_.insert(tables_.end(), coat.transmittance.begin(), coat.transmittance.end());
    return place->second;
}

}  // namespace rekindle
