#include "film/developed_image.h"

#include "film/tone_mapper.h"

namespace rekindle {

std::vector<Layer> DevelopedImage::extra_layers() const {
    std::vector<Layer> extra;
    for (const auto& [layer, image] : layers) {
        if (layer != Layer::Colour) extra.push_back(layer);
    }
    return extra;
}

std::pair<Picture, Levels> DevelopedImage::paint(Layer layer, int threads) const {
    const Image& image = layers.at(layer);
    LayerView view{{}, uint32_t(image.width), uint32_t(image.height)};
    view.developed = image.pixels.data();
    view.developed_alpha = alpha ? alpha->pixels.data() : nullptr;
    Look shown = look;
    shown.layer = layer;

    const std::unique_ptr<Device> cpu = open_device("cpu", threads);
    ToneMapper mapper(*cpu, view.pixels());
    Picture picture{image.width, image.height, mapper.paint(view, shown).download(),
                    alpha && is_colour(layer)};
    return {std::move(picture), mapper.levels()};
}

}  // namespace rekindle
