#include "transport/material/pbr/table_set.h"

#include "transport/material/pbr/albedo_table.h"
#include "transport/material/pbr/sheen.h"

namespace rekindle {
namespace {

Albedos add_weighted(const Albedos& total, const Albedos& term, float weight) {
    return {fma(term.x, weight, total.x), fma(term.y, weight, total.y),
            fma(term.z, weight, total.z), fma(term.w, weight, total.w)};
}

/// The mean of `term` over the unit square, on a golden lattice. The points crowd towards u.x = 1,
/// where `sample_cone` has its horizon and GGX its long tail.
template <class Term>
Albedos mean_over_square(int points, const Term& term) {
    Albedos total{};
    for (int i = 0; i < points; ++i) {
        const float t = (float(i) + 0.5F) / float(points);
        const float turns = float(uint32_t(i) * 0x9e3779b9U >> 8) * 0x1p-24F;
        total = add_weighted(total, term(Vec2{1 - t * t, turns}), 2 * t / float(points));
    }
    return total;
}

/// Appends a table of entry(cosine, roughness).
template <class Table, class Entry>
void tabulate(std::vector<Albedos>& table, const Entry& entry) {
    constexpr float step = 1.0F / (Table::size - 1);
    for (int row = 0; row < Table::size; ++row) {
        Albedos total{};
        float weights = 0;
        for (int column = 0; column < Table::size; ++column) {
            const float root = float(column) * step;
            table.push_back(entry(max(root * root, 1e-4F), float(row) * step));
            const float weight = root * root * root * (column + 1 < Table::size ? 1 : 0.5F);
            total = add_weighted(total, table.back(), weight);
            weights += weight;
        }
        table.push_back(add_weighted({}, total, 1 / weights));
    }
}

Vec3 viewer_at(float cosine, float along = 1) {
    const float sine = safe_sqrt(1 - cosine * cosine);
    return {sine * along, sine * safe_sqrt(1 - along * along), cosine};
}

float mirrored_share(const PbrFacets& facets, Vec3 viewer, Vec3 facet) {
    const Vec3 light = reflect(viewer, facet);
    return light.z > 0 ? facets.unmasked(viewer, light) : 0;
}

std::vector<Albedos> facet_table(float eta) {
    std::vector<Albedos> table;
    tabulate<FacetGrid>(table, [&](float cosine, float roughness) {
        const PbrFacets facets = PbrFacets::of(roughness);
        const Vec3 viewer = viewer_at(cosine);
        // The viewer lies along x, so half of the turn is the mirror image of the rest.
        // From inside, total reflection makes an edge that takes more points.
        return mean_over_square(eta < 1 ? 987 : 233, [&](Vec2 u) {
            const Vec3 facet = facets.sample(viewer, {u.x, u.y / 2});
            const Fresnel fresnel = fresnel_dielectric(max(dot(viewer, facet), 0.0F), eta);
            const float rise = fresnel_rise(fresnel, eta);
            const float white = mirrored_share(facets, viewer, facet);
            const Vec3 light = refract(viewer, facet, eta, fresnel);
            const bool crosses = fresnel.eta_cos_refracted > 0 && light.z < 0;
            const float passed = crosses ? facets.unmasked(viewer, light) : 0;
            return Albedos{white, white * rise, passed, passed * rise};
        });
    });
    return table;
}

std::vector<Albedos> sheen_table() {
    std::vector<Albedos> table;
    tabulate<SheenGrid>(table, [](float cosine, float roughness) {
        return mean_over_square(233, [&](Vec2 u) {
            const Vec3 light = sample_cone({u.x, u.y / 2}, 1);
            return Albedos{2 * pi * Fibres(roughness).evaluate(viewer_at(cosine), light), 0, 0, 0};
        });
    });
    return table;
}

std::vector<Albedos> anisotropy_tables() {
    std::vector<Albedos> tables;
    for (int level = 0; level < anisotropy_levels; ++level) {
        tabulate<AnisotropyGrid>(tables, [&](float cosine, float roughness) {
            const PbrFacets facets =
                PbrFacets::of(roughness, float(level) / (anisotropy_levels - 1));
            const auto albedo = [&](float root) {
                const Vec3 viewer = viewer_at(cosine, root * root);
                const auto term = [&](Vec2 u) {
                    return Albedos{mirrored_share(facets, viewer, facets.sample(viewer, u)), 0, 0,
                                   0};
                };
                return mean_over_square(144, term).x;
            };
            return Albedos{albedo(0), albedo(1.0F / 3), albedo(2.0F / 3), albedo(1)};
        });
    }
    return tables;
}

}  // namespace

float tabulated_eta(float eta) {
    if (eta < 1) return 1 / tabulated_eta(1 / eta);
    constexpr uint32_t step = 1U << 20;  // of a float's bits
    const float excess = float_from_bits((float_bits(eta - 1) + step / 2) / step * step);
    return excess < 0x1p-11F ? 1 : 1 + excess;
}

uint32_t AlbedoTableSet::facets(float eta, const AlbedoTableSet& earlier) {
    return find(Kind::Facets, eta, earlier);
}

uint32_t AlbedoTableSet::sheen(const AlbedoTableSet& earlier) {
    return find(Kind::Sheen, 0, earlier);
}

uint32_t AlbedoTableSet::anisotropy(const AlbedoTableSet& earlier) {
    return find(Kind::Anisotropy, 0, earlier);
}

uint32_t AlbedoTableSet::find(Kind kind, float eta, const AlbedoTableSet& earlier) {
    const auto first = uint32_t(entries_.size());
    const auto [place, is_new] = tables_.try_emplace({kind, eta}, Range{first, 0});
    if (!is_new) return place->second.first;

    const auto append = [&](const std::vector<Albedos>& table) {
        entries_.insert(entries_.end(), table.begin(), table.end());
    };
    if (const auto held = earlier.tables_.find({kind, eta}); held != earlier.tables_.end()) {
        const auto start = earlier.entries_.begin() + held->second.first;
        append({start, start + held->second.count});
    } else if (kind == Kind::Facets && eta == 1.5F) {  // almost every model of a data set has it
        static const std::vector<Albedos> usual = facet_table(eta);
        append(usual);
    } else if (kind == Kind::Facets) {
        append(facet_table(eta));
    } else {
        append(kind == Kind::Sheen ? sheen_table() : anisotropy_tables());
    }
    place->second.count = uint32_t(entries_.size()) - first;
    return first;
}

}  // namespace rekindle
