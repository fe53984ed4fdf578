// The feature sets that kernels are compiled for.
#pragma once

#include "transport/features.h"

namespace rekindle {

inline constexpr Features interior_features =
    feature::textures | feature::glossy | feature::beckmann;

/// Instantiates a kernel template for each set.
// NOLINTBEGIN(bugprone-macro-parentheses): a template's name cannot stand in parentheses
#define RK_KERNEL_VARIANTS(Kernel)                  \
    RK_KERNEL(Kernel<rekindle::feature::none>);     \
    RK_KERNEL(Kernel<rekindle::interior_features>); \
    RK_KERNEL(Kernel<rekindle::feature::all>)
// NOLINTEND(bugprone-macro-parentheses)

/// Calls function.operator()<F>() with the smallest set F that has all the needed features.
template <class Function>
auto with_variant(Features needed, Function function) {
    if (needed == feature::none) return function.template operator()<feature::none>();
    if ((needed & ~interior_features) == 0)
        return function.template operator()<interior_features>();
    return function.template operator()<feature::all>();
}

}  // namespace rekindle
