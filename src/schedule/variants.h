// The feature sets that kernels are compiled for.
#pragma once

#include "transport/features.h"

namespace rekindle {

namespace feature {

inline constexpr Features interior = textures | glossy | beckmann;
inline constexpr Features common = interior | layers | analytic_shapes | distant_and_point_lights;

/// Not a scene's feature: the kernel records every step. Even behind a branch that is never taken,
/// that code would cost some kernels 5%.
inline constexpr Features tracing = all + 1;

}  // namespace feature

// NOLINTBEGIN(bugprone-macro-parentheses): a template's name cannot stand in parentheses

/// Instantiates a kernel template for each set of a scene's features.
#define RK_KERNEL_VARIANTS(Kernel)                  \
    RK_KERNEL(Kernel<rekindle::feature::none>);     \
    RK_KERNEL(Kernel<rekindle::feature::interior>); \
    RK_KERNEL(Kernel<rekindle::feature::common>);   \
    RK_KERNEL(Kernel<rekindle::feature::all>)

/// The same, and the sets for traced runs.
#define RK_TRACED_KERNEL_VARIANTS(Kernel)          \
    RK_KERNEL_VARIANTS(Kernel);                    \
    RK_KERNEL(Kernel<rekindle::feature::tracing>); \
    RK_KERNEL(Kernel<rekindle::feature::all | rekindle::feature::tracing>)

// NOLINTEND(bugprone-macro-parentheses)

/// Calls function.operator()<F>() with the smallest set F that has all the needed features.
template <class Function>
auto with_variant(Features needed, bool traced, Function function) {
    using namespace feature;
    if (traced) {
        if (needed == none) return function.template operator()<tracing>();
        return function.template operator()<all | tracing>();
    }
    if (needed == none) return function.template operator()<none>();
    if ((needed & ~interior) == 0) return function.template operator()<interior>();
    if ((needed & ~common) == 0) return function.template operator()<common>();
    return function.template operator()<all>();
}

}  // namespace rekindle
