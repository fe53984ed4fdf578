// The feature sets that kernels are compiled for. Each pairs a traversal with a shading.
#pragma once

#include <array>
#include <utility>

#include "device/backends.h"
#include "transport/features.h"

namespace rekindle {

namespace feature {

/// Not a scene's feature: a GPU's kernel can record every step. Even behind a branch that is never
/// taken, that code would cost some of a GPU's kernels 5%.
inline constexpr Features tracing = all + 1;

}  // namespace feature

/// Who has a variant compiled. Each row costs them seconds of the build, so there are few.
namespace compiled_for {

inline constexpr uint32_t persistent = 1;  ///< on the GPU
inline constexpr uint32_t baselines = 2;   ///< the GPU's other schedulers
inline constexpr uint32_t host = 4;        ///< every scheduler on the CPU
inline constexpr uint32_t pilot = 8;       ///< the guide's pilot on the GPU
inline constexpr uint32_t gpu = persistent | baselines;
inline constexpr uint32_t everyone = gpu | host;

}  // namespace compiled_for

struct KernelVariant {
    Features traversal;
    Features shading;
    uint32_t users;

    constexpr Features features() const { return traversal | shading; }
};

/// A kernel takes the first of its rows that has all that the scene needs.
inline constexpr std::array kernel_variants = [] {
    using namespace feature;
    using namespace compiled_for;
    constexpr Features triangles = none;
    constexpr Features diffuse = none;
    constexpr Features many_lamps = layered | light_tree;
    constexpr Features misty = layered | media;
    constexpr Features usual = usual_shading;
    // clang-format off
    return std::array{
        KernelVariant{triangles,                   diffuse,     everyone},
        KernelVariant{triangles,                   interior,    everyone},
        KernelVariant{instances,                   interior,    persistent},
        KernelVariant{analytic_shapes,             interior,    gpu},
        KernelVariant{analytic_shapes,             layered,     gpu},
        KernelVariant{analytic_shapes | instances, layered,     persistent},
        KernelVariant{triangles,                   model,       persistent},
        KernelVariant{analytic_shapes,             many_lamps,  persistent},
        KernelVariant{analytic_shapes,             misty,       gpu},
        KernelVariant{any_traversal,               usual,       gpu},
        KernelVariant{analytic_shapes,             any_shading, host},
        KernelVariant{any_traversal,               any_shading, host},
        // `persistent` batches diffuse paths differently, and its trace must show that.
        KernelVariant{triangles | tracing,         diffuse,     persistent},
        // This one also takes the rare scenes that no row above does.
        KernelVariant{any_traversal | tracing,     any_shading, gpu},

        KernelVariant{triangles,               guided | diffuse,     persistent},
        KernelVariant{triangles,               guided | interior,    persistent | pilot},
        KernelVariant{analytic_shapes,         guided | layered,     persistent | pilot},
        KernelVariant{analytic_shapes,         guided | misty,       persistent},
        KernelVariant{any_traversal,           guided | usual,       persistent},
        KernelVariant{any_traversal,           guided | any_shading, pilot},
        KernelVariant{any_traversal | tracing, guided | any_shading, gpu},
    };
    // clang-format on
}();

/// The features of the first variant that `user`, one of `compiled_for`, has for these needs.
consteval Features variant_for(uint32_t user, Features needed) {
    for (const KernelVariant& variant : kernel_variants) {
        if ((variant.users & user) != 0 && has_all(variant.features(), needed)) {
            return variant.features();
        }
    }
    return kernel_variants.back().features();
}

/// What stands in for variant F in a baseline's kernel.
template <Features F>
inline constexpr Features baseline_variant = variant_for(compiled_for::baselines, F);

/// The same, for a kernel that only traces rays.
template <Features F>
inline constexpr Features traversal_variant =
    baseline_variant<F & ~(feature::any_shading | feature::guided)> & ~feature::any_shading;

/// The same, for one that takes shadow rays through clear surfaces and media.
template <Features F>
inline constexpr Features shadow_variant = traversal_variant<F | feature::analytic_shapes> |
                                           feature::clear_surfaces | (F & feature::media);

/// What stands in for variant F on the CPU, where a branch is so cheap that every variant can
/// trace.
template <Features F>
inline constexpr Features cpu_variant = variant_for(compiled_for::host, F& feature::all);

/// Calls function.operator()<F>() with the first of `persistent`'s variants F that has the needed
/// features. Other kernels' templates map F to a variant of their own.
template <size_t Row = 0, class Function>
auto with_variant(Features needed, bool traced, Function function) {
    constexpr Features features = kernel_variants[Row].features();
    if constexpr ((kernel_variants[Row].users & compiled_for::persistent) == 0) {
        return with_variant<Row + 1>(needed, traced, function);
    } else {
        if constexpr (Row + 1 < kernel_variants.size()) {
            if (!has_all(features, traced ? needed | feature::tracing : needed)) {
                return with_variant<Row + 1>(needed, traced, function);
            }
        }
        return function.template operator()<features>();
    }
}

template <template <class> class Launcher, template <Features> class Kernel,
          class Rows = std::make_index_sequence<kernel_variants.size()>>
struct VariantLaunchers;

/// Taking a launcher's address makes the compiler emit it, once however many rows lead to it.
template <template <class> class Launcher, template <Features> class Kernel, size_t... Rows>
struct VariantLaunchers<Launcher, Kernel, std::index_sequence<Rows...>> {
    template <size_t Row>
    using Of =
        Launcher<Kernel<variant_for(compiled_for::persistent, kernel_variants[Row].features())>>;

    static std::array<void (*)(), 2 * sizeof...(Rows)> addresses() {
        return {reinterpret_cast<void (*)()>(&Of<Rows>::launch)...,
                reinterpret_cast<void (*)()>(&Of<Rows>::resident_warps)...};
    }
};

/// As `RK_KERNEL`, for a kernel template and every F that `with_variant` can choose.
#ifdef __CUDACC__
#define RK_KERNEL_VARIANTS(...) \
    template struct rekindle::VariantLaunchers<rekindle::cuda::Launcher, __VA_ARGS__>
#else
#define RK_KERNEL_VARIANTS(...) \
    template struct rekindle::VariantLaunchers<rekindle::cpu::Launcher, __VA_ARGS__>
#endif

}  // namespace rekindle
