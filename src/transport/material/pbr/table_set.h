// Integrates the albedo tables that a scene's materials ask for.
#pragma once

#include <map>
#include <vector>

#include "transport/material/pbr/record.h"

namespace rekindle {

/// The index nearest to `eta` for which tables are made. They are eight to each doubling of η − 1.
float tabulated_eta(float eta);

/// Each member returns where its table starts in `entries`. A table that the scene had before an
/// edit is copied from `earlier`.
class AlbedoTableSet {
public:
    /// `eta` is a `tabulated_eta`, or its reciprocal.
    uint32_t facets(float eta, const AlbedoTableSet& earlier);
    uint32_t sheen(const AlbedoTableSet& earlier);
    uint32_t anisotropy(const AlbedoTableSet& earlier);

    const std::vector<Albedos>& entries() const { return entries_; }

private:
    enum class Kind : uint8_t { Facets, Sheen, Anisotropy };
    struct Range {
        uint32_t first, count;
    };

    uint32_t find(Kind kind, float eta, const AlbedoTableSet& earlier);

    std::map<std::pair<Kind, float>, Range> tables_;
    std::vector<Albedos> entries_;
};

}  // namespace rekindle
