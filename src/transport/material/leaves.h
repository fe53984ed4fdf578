// The list of leaf materials. A record's kind is a place in it, and the order means nothing.
#pragma once

#include <type_traits>

#include "transport/material/conductor.h"
#include "transport/material/dielectric.h"
#include "transport/material/diffuse.h"
#include "transport/material/pbr/pbr.h"
#include "transport/material/plastic.h"
#include "transport/material/principled_thin.h"
#include "transport/material/thin_dielectric.h"

namespace rekindle {

template <class... Materials>
struct MaterialList {
    static constexpr size_t size = sizeof...(Materials);

    template <class Material>
    static constexpr uint32_t place_of() {
        static_assert((std::is_same_v<Material, Materials> || ...), "leaves.h must list it");
        uint32_t place = 0;
        for (const bool found : {std::is_same_v<Material, Materials>...}) {
            if (found) break;
            ++place;
        }
        return place;
    }

    template <class... More>
    constexpr MaterialList<Materials..., More...> operator+(MaterialList<More...> /*more*/) const {
        return {};
    }
};

/// Leaves that have `Lobes` of their own, beside `Diffuse`. A new material goes here.
using SeparateLeaves = MaterialList<Pbr, Principled, PrincipledThin>;

/// Leaves that share `GlossyLobes`.
using GlossyLeaves = MaterialList<Plastic, Conductor, Dielectric, ThinDielectric>;

/// The open part of a mask. No scene describes it, and it has no lobes: the path goes straight on.
struct PassThrough {};

using Leaves =
    decltype(MaterialList<Diffuse, PassThrough, Unlit>{} + SeparateLeaves{} + GlossyLeaves{});
static_assert(Leaves::size <= MaterialHead::kind_limit);

/// What `MaterialHead::kind` gives for this leaf.
template <class Material>
inline constexpr uint32_t kind_of = Leaves::place_of<Material>();
static_assert(kind_of<Diffuse> == diffuse_kind);

/// Whether a leaf's kind is one of these.
template <class... Materials>
RK_INLINE bool is_kind(uint32_t kind, MaterialList<Materials...> /*list*/ = {}) {
    return ((kind == kind_of<Materials>) || ...);
}

}  // namespace rekindle
