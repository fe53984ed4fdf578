// A layer in the layout that array libraries expect.
#pragma once

#include "device/warp.h"
#include "film/layer_view.h"

namespace rekindle {

/// Writes `channels` values for each pixel, of which the fourth is alpha. Ids become integers.
struct PackLayer {
    static constexpr const char* name = "pack layer";

    LayerView layers;
    Layer layer;
    uint32_t channels;
    void* values;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t pixel = warp.thread(lane);
            if (pixel < layers.pixels()) pack(pixel);
        }
    }

    RK_INLINE void pack(uint32_t pixel) const {
        const Vec3 value = layers.value(layer, pixel);
        if (is_id(layer)) {
            static_cast<uint32_t*>(values)[pixel] = uint32_t(value.x);
            return;
        }
        float* own = static_cast<float*>(values) + size_t(pixel) * channels;
        own[0] = value.x;
        if (channels == 1) return;
        own[1] = value.y;
        own[2] = value.z;
        if (channels == 4) own[3] = layers.alpha(pixel);
    }
};

}  // namespace rekindle
