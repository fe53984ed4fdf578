// What a plastic's clear coat lets in, and what it keeps from getting out again.
#pragma once

#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "transport/material/record.h"

namespace rekindle {

/// The share of diffuse light from the base that a smooth coat of index `eta` sends back to it.
/// Mitsuba has a fit to this integral instead, with which a white plastic can gain energy.
float smooth_coat_internal_reflectance(float eta);

struct RoughCoat {
    std::array<float, coat_table_size> transmittance;  ///< from outside, by the cosine
    float internal_reflectance;
};

/// Integrates over the visible facets, with fixed points in a fixed order.
RoughCoat integrate_rough_coat(Distribution distribution, float alpha, float eta);

/// The coats of a scene's plastics. Those that differ only in colour share one, and a coat that the
/// scene had before an edit is not integrated again.
class PlasticCoats {
public:
    Coat smooth(float eta, const PlasticCoats& earlier);
    Coat rough(Distribution distribution, float alpha, float eta, const PlasticCoats& earlier);

    const std::vector<float>& tables() const { return tables_; }

private:
    std::map<float, Coat> smooth_;
    std::map<std::tuple<Distribution, float, float>, Coat> rough_;
    std::vector<float> tables_;
};

}  // namespace rekindle
