// Kernels that copy layers out, for the host to download.
#pragma once

#include "device/warp.h"
#include "film/layer_view.h"

namespace rekindle {

/// What a denoiser on the host, or a file, needs beside the layers.
enum class Extra : uint8_t { None, Alpha, CueAlbedo, CueNormal, CueEmission };

/// Copies `count` pixels from `first` on: of `extra` if there is one, and otherwise of `layer`.
struct CopyLayer {
    static constexpr const char* name = "copy layer";

    LayerView layers;
    Layer layer;
    Extra extra;
    uint32_t first, count;
    Vec3* values;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t index = warp.thread(lane);
            if (index < count) values[index] = value(first + index);
        }
    }

    RK_INLINE Vec3 value(uint32_t pixel) const {
        if (extra == Extra::Alpha) return splat(layers.alpha(pixel));
        if (extra == Extra::None) return layers.value(layer, pixel);
        const SurfaceCues cues = layers.cues(pixel);
        if (extra == Extra::CueNormal) return cues.normal;
        return extra == Extra::CueEmission ? cues.emission : min(cues.albedo, splat(1));
    }
};

}  // namespace rekindle
