// The choices that turn a film into a picture. None of them changes the film.
#pragma once

#include <array>
#include <string_view>

#include "rekindle/image.h"

namespace rekindle {

/// What a picture can show. docs/images.md defines each.
enum class Layer : uint8_t {
    Colour,
    Noisy,
    Albedo,
    Normal,
    Depth,
    Variance,
    Samples,
    Length,
    Z,         ///< the distance along the camera's axis
    Position,  ///< in the world
    Object,    ///< the id of an `ObjectHandle`
    Material,  ///< the id of a `MaterialHandle`, plus 1
};
inline constexpr std::array<std::string_view, 12> layer_names = {
    "colour",  "noisy",  "albedo", "normal",   "depth",  "variance",
    "samples", "length", "z",      "position", "object", "material"};

/// Whether the layer is light, which exposure and tone maps apply to.
constexpr bool is_colour(Layer layer) { return layer == Layer::Colour || layer == Layer::Noisy; }

/// Whether the layer has one number a pixel, and is shown as a heat map.
constexpr bool is_scalar(Layer layer) {
    return layer == Layer::Depth || layer == Layer::Variance || layer == Layer::Samples ||
           layer == Layer::Length || layer == Layer::Z;
}

/// Whether the layer has a whole number a pixel, which counts from 1 and stands for a name.
constexpr bool is_id(Layer layer) { return layer == Layer::Object || layer == Layer::Material; }

/// Whether the layer comes from one ray through the pixel's centre, and is 0 if that meets nothing.
constexpr bool is_unfiltered(Layer layer) {
    return layer == Layer::Z || layer == Layer::Position || is_id(layer);
}

/// Whether a film alone cannot give the layer.
constexpr bool needs_scene(Layer layer) {
    return layer == Layer::Albedo || layer == Layer::Normal || layer == Layer::Depth ||
           layer == Layer::Length || is_unfiltered(layer);
}

enum class ToneMap : uint8_t { Srgb, Filmic, Equalize };
inline constexpr std::array<std::string_view, 3> tone_map_names = {"srgb", "filmic", "equalize"};

/// Only `Stencil` runs on the device, and is fast enough for every frame.
enum class Denoiser : uint8_t { None, Stencil, OpenImageDenoise };
inline constexpr std::array<std::string_view, 3> denoiser_names = {"none", "stencil", "oidn"};

inline constexpr float max_exposure = 100;

struct Look {
    Layer layer = Layer::Colour;
    ToneMap tone_map = ToneMap::Srgb;
    float exposure = 0;          ///< in stops, from −`max_exposure` to `max_exposure`
    bool auto_exposure = false;  ///< then `exposure` is added to what the histogram asks for
    Denoiser denoiser = Denoiser::None;
};

/// How values became colours.
struct Levels {
    float low = 0, high = 0;  ///< the ends of a heat map's logarithmic scale
    float exposure = 0;       ///< in stops
};

/// The colour of a heat map at a place from 0 to 1 of its scale, for a legend.
Rgba8 heat_map_colour(float place);

}  // namespace rekindle
