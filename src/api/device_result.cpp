#include "rekindle/device_result.h"

#include "api/result_data.h"
#include "device/lasting_memory.h"

namespace rekindle {

struct DeviceResult::Data {
    std::shared_ptr<const Result::Data> without_pixels;
    std::shared_ptr<LastingMemory> memory;
    std::map<Layer, DeviceArray> layers = {};
};

namespace {

static_assert(sizeof(float) == sizeof(uint32_t));
size_t bytes_of(const DeviceArray& array) { return array.value_count() * sizeof(float); }

DeviceArray pack_layer(PostProcessor& post_processor, LastingMemory& memory, Layer layer,
                       Denoiser denoiser) {
    const bool one_value = is_scalar(layer) || is_id(layer);
    const bool with_alpha = is_colour(layer) && post_processor.has_alpha();
    DeviceArray array{.data = {},
                      .size = {post_processor.width(), post_processor.height()},
                      .channels = one_value ? 1 : 3 + int(with_alpha),
                      .holds_ids = is_id(layer),
                      .gpu = memory.gpu()};
    array.data = memory.allocate(bytes_of(array), "the image (do not keep so many results)");
    post_processor.pack(layer, denoiser, array.channels, array.data.get());
    return array;
}

/// `count` of an array's channels from `first` on. One channel stands for all three.
template <class Value>
Image image_of(const DeviceArray& array, const std::vector<Value>& values, int first, int count) {
    Image image{array.size.width, array.size.height, {}};
    image.pixels.reserve(values.size() / array.channels);
    const size_t step = count == 1 ? 0 : 1;
    for (size_t at = first; at < values.size(); at += array.channels) {
        image.pixels.push_back(
            {float(values[at]), float(values[at + step]), float(values[at + 2 * step])});
    }
    return image;
}

}  // namespace

DeviceResult render_on_device(Renderer& renderer, const Scene& scene, const Options& options,
                              const Observer& observer) {
    Renderer::State& state = renderer.state();
    if (!state.result_memory) state.result_memory = std::make_shared<LastingMemory>(*state.device);
    const auto data = std::make_shared<DeviceResult::Data>(DeviceResult::Data{
        render_image(state, scene, options, observer, Pixels::StayOnDevice), state.result_memory});
    if (!state.team->is_root()) return DeviceResult(data);

    PostProcessor& post_processor = state.last_render->post_processor();
    data->layers[Layer::Colour] =
        pack_layer(post_processor, *data->memory, Layer::Colour, options.look().denoiser);
    for (const Layer layer : options.layers) {
        data->layers[layer] = pack_layer(post_processor, *data->memory, layer, Denoiser::None);
    }
    state.device->wait();
    return DeviceResult(data);
}

std::vector<Layer> DeviceResult::layers() const {
    std::vector<Layer> layers;
    layers.reserve(data_->layers.size());
    for (const auto& [layer, array] : data_->layers) layers.push_back(layer);
    return layers;
}

const DeviceArray& DeviceResult::layer(Layer layer) const {
    if (!data_->layers.contains(layer)) refuse_missing_layer(layer);
    return data_->layers.at(layer);
}

void DeviceResult::download(Layer layer, void* values) const {
    const DeviceArray& array = this->layer(layer);
    data_->memory->download(values, array.data.get(), bytes_of(array));
}

Result DeviceResult::download() const {
    const auto whole = std::make_shared<Result::Data>(*data_->without_pixels);
    for (const auto& [layer, array] : data_->layers) {
        if (array.holds_ids) {
            std::vector<uint32_t> ids(array.value_count());
            download(layer, ids.data());
            whole->image.layers[layer] = image_of(array, ids, 0, 1);
            continue;
        }
        std::vector<float> values(array.value_count());
        download(layer, values.data());
        whole->image.layers[layer] = image_of(array, values, 0, std::min(array.channels, 3));
        if (array.channels == 4) whole->image.alpha = image_of(array, values, 3, 1);
    }
    return Result(whole);
}

Result DeviceResult::without_pixels() const { return Result(data_->without_pixels); }

}  // namespace rekindle
