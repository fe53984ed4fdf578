#include "render/post_processor.h"

#include <algorithm>

#include "device/launch.h"
#include "film/layer_kernels.h"
#include "film/open_image_denoise.h"
#include "film/pack_kernel.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

constexpr std::string_view purpose = "the image (lower `size`, or `crop`)";

Image download(Device& device, Buffer<Vec3>& values, const LayerView& layers, Layer layer,
               Extra extra = Extra::None) {
    if (values.size() != layers.pixels()) values = {device, layers.pixels(), purpose};
    launch(device, CopyLayer{layers, layer, extra, 0, layers.pixels(), values.data()},
           warps_for(layers.pixels()));
    return {int(layers.width), int(layers.height), values.download()};
}

}  // namespace

PostProcessor::PostProcessor(const Film& film) : film_(&film), replay_(film.device()) {}

PostProcessor::PostProcessor(const RenderSession& session) : PostProcessor(session.film()) {
    session_ = &session;
}

void PostProcessor::restart(const RenderSession& session) {
    session_ = &session;
    film_ = &session.film();
    replay_.clear();
    centres_.clear();
    denoised_state_ = {Denoiser::None, 0};
}

FilmSamples PostProcessor::film_samples() const {
    if (session_ == nullptr) throw OptionError("that layer or denoiser needs the scene");
    const Crop& crop = session_->settings().crop;
    const CompiledScene& scene = session_->scene();
    return {scene.view(),
            session_->estimator(),
            film_->view(),
            {uint16_t(crop.x), uint16_t(crop.y)},
            session_->settings().part,
            float(1 / scene.space().scale),
            std::ranges::max(film_->tile_samples()),
            std::ranges::min(film_->tile_samples())};
}

LayerView PostProcessor::view(Layer layer, Denoiser denoiser) {
    LayerView layers{film_->view(), uint32_t(width()), uint32_t(height())};
    if (layer == Layer::Length) {
        if (session_ != nullptr) session_->learn_for_replay();
        layers.lengths = replay_.lengths(film_samples());
    } else if (is_unfiltered(layer)) {
        const FilmSamples source = film_samples();
        layers.centres = centres_.hits(session_->scene(), source);
    } else if (needs_scene(layer)) {
        layers.surfaces = replay_.surfaces(film_samples());
    } else if (is_colour(layer) && has_alpha()) {
        layers.coverage =
            session_ != nullptr ? replay_.coverage(film_samples()) : replay_.coverage().data();
    }
    if (layer == Layer::Colour && denoiser != Denoiser::None) {
        layers.surfaces = replay_.surfaces(film_samples());
        denoise(layers, denoiser);
        layers.denoised = denoised_.data();
    }
    return layers;
}

void PostProcessor::denoise(const LayerView& layers, Denoiser denoiser) {
    const std::pair state{denoiser, session_->samples()};
    if (state == denoised_state_) return;
    Device& device = film_->device();
    if (denoised_.size() != layers.pixels()) denoised_ = {device, layers.pixels(), purpose};
    if (denoiser == Denoiser::Stencil) {
        if (!stencil_ || stencil_->pixels() != layers.pixels()) {
            stencil_.emplace(device, layers.pixels());
        }
        stencil_->run(layers, denoised_.data());
    } else {
        const auto input = [&](Extra extra) {
            return download(device, values_, layers, Layer::Noisy, extra);
        };
        const bool on_cpu = device.info().backend == Backend::Cpu;
        Image image = input(Extra::None);
        open_image_denoise(
            image, {input(Extra::CueAlbedo), input(Extra::CueNormal), input(Extra::CueEmission)},
            on_cpu ? device.info().processors : 0);
        denoised_.upload(image.pixels);
    }
    denoised_state_ = state;
}

const Buffer<Rgba8>& PostProcessor::paint(const Look& look) {
    const LayerView layers = view(look.layer, look.denoiser);
    if (!tone_mapper_ || tone_mapper_->pixels() != layers.pixels()) {
        tone_mapper_.emplace(film_->device(), layers.pixels());
    }
    return tone_mapper_->paint(layers, look);
}

Picture PostProcessor::picture(const Look& look) {
    return {width(), height(), paint(look).download(), has_alpha() && is_colour(look.layer)};
}

Image PostProcessor::develop(Layer layer, Denoiser denoiser) {
    return download(film_->device(), values_, view(layer, denoiser), layer);
}

DevelopedImage PostProcessor::develop(const Options& options) {
    DevelopedImage image{{}, {}, options.look()};
    image.layers[Layer::Colour] = develop(Layer::Colour, image.look.denoiser);
    for (const Layer layer : options.layers) image.layers[layer] = develop(layer);
    if (has_alpha()) image.alpha = alpha();
    return image;
}

void PostProcessor::pack(Layer layer, Denoiser denoiser, int channels, void* values) {
    const LayerView layers = view(layer, denoiser);
    launch(film_->device(), PackLayer{layers, layer, uint32_t(channels), values},
           warps_for(layers.pixels()));
}

Image PostProcessor::alpha() {
    return download(film_->device(), values_, view(Layer::Noisy, Denoiser::None), Layer::Noisy,
                    Extra::Alpha);
}

Vec3 PostProcessor::value_at(int x, int y, Layer layer, Denoiser denoiser) {
    Device& device = film_->device();
    if (probe_.size() == 0) probe_ = {device, layer_names.size() + 1, purpose};
    const auto pixel = uint32_t(y * width() + x);
    launch(device, CopyLayer{view(layer, denoiser), layer, Extra::None, pixel, 1, probe_.data()},
           1);
    return probe_.read();
}

std::vector<CountSum> PostProcessor::coverage() {
    replay_.coverage(film_samples());
    return replay_.coverage().download();
}

PixelValues PostProcessor::inspect(int x, int y, Denoiser denoiser) {
    if (x < 0 || x >= width() || y < 0 || y >= height()) {
        throw OptionError("that pixel is outside the image");
    }
    constexpr size_t alpha_slot = layer_names.size();
    Device& device = film_->device();
    if (probe_.size() == 0) probe_ = {device, alpha_slot + 1, purpose};
    probe_.clear();
    const auto copy = [&](Layer layer, Extra extra, size_t slot) {
        const auto pixel = uint32_t(y * width() + x);
        launch(device,
               CopyLayer{view(layer, denoiser), layer, extra, pixel, 1, probe_.data() + slot}, 1);
    };
    for (size_t slot = 0; slot < alpha_slot; ++slot) {
        if (is_unfiltered(Layer(slot))) continue;
        if (session_ != nullptr || !needs_scene(Layer(slot))) copy(Layer(slot), Extra::None, slot);
    }
    copy(Layer::Noisy, Extra::Alpha, alpha_slot);

    const std::vector<Vec3> values = probe_.download();
    const auto of = [&](Layer layer) { return values[size_t(layer)]; };
    return {of(Layer::Colour),     of(Layer::Noisy),     of(Layer::Albedo),
            of(Layer::Normal),     values[alpha_slot].x, of(Layer::Depth).x,
            of(Layer::Variance).x, of(Layer::Length).x,  uint32_t(of(Layer::Samples).x)};
}

}  // namespace rekindle
