#pragma once

#include "device/warp.h"
#include "transport/primitive.h"

namespace rekindle {

/// What becomes of the primitives of one surface, or of the box of one instance.
struct Renumbering {
    static constexpr uint32_t gone = 0xffffffffU;

    uint32_t number = gone;  ///< of its surface, or of its instance
    uint32_t id_shift = 0;   ///< modulo 2^32
};

/// It stays in its leaf, as a triangle whose corners are not numbers, which no ray hits.
RK_INLINE void make_gone(Primitive& primitive) {
    primitive.a = primitive.b = primitive.c = splat(float_from_bits(0x7fc00000));
    primitive.surface = Renumbering::gone;
    primitive.kind = PrimitiveKind::Triangle;
}

/// Gives primitives the numbers that a fresh build would.
struct RenumberKernel {
    static constexpr const char* name = "renumber primitives";

    Primitive* primitives;
    uint32_t count;
    const Renumbering* surfaces;   ///< by their old numbers
    const Renumbering* instances;  ///< likewise

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            if (warp.thread(lane) >= count) continue;
            Primitive& primitive = primitives[warp.thread(lane)];
            if (primitive.surface == Renumbering::gone) continue;
            const bool is_box = primitive.kind == PrimitiveKind::Instance;
            const Renumbering change = (is_box ? instances : surfaces)[primitive.surface];
            primitive.surface = change.number;
            primitive.id += change.id_shift;
            if (change.number == Renumbering::gone) make_gone(primitive);
        }
    }
};

}  // namespace rekindle
