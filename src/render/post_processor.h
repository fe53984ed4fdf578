#pragma once

#include "film/developed_image.h"
#include "film/stencil_filter.h"
#include "film/tone_mapper.h"
#include "render/session.h"
#include "replay/centres.h"

namespace rekindle {

/// Every layer at one pixel.
struct PixelValues {
    Rgb colour, noisy, albedo;
    Vec3 normal;
    float alpha, depth, variance, length;
    uint32_t samples;
};

/// Makes pictures of a film as it is at each call. A buffer is allocated when a layer first needs
/// it, and then kept. The session or film must outlive the post-processor.
class PostProcessor {
public:
    explicit PostProcessor(const RenderSession& session);
    /// With no scene, alpha comes only from `set_coverage`. Denoisers and layers that need one
    /// throw `OptionError`.
    explicit PostProcessor(const Film& film);

    /// Call it whenever the film has started again, or belongs to another session on the same
    /// device: the surfaces seen so far are forgotten. An unchanged size keeps the buffers.
    void restart(const RenderSession& session);

    int width() const { return film_->width(); }
    int height() const { return film_->height(); }
    bool has_alpha() const {
        return session_ != nullptr ? session_->settings().transparent
                                   : replay_.coverage().size() > 0;
    }

    /// Pixels in the device's memory, row by row from the top left, valid until the next call.
    /// Only Open Image Denoise makes the host wait.
    const Buffer<Rgba8>& paint(const Look& look);
    /// The same on the host.
    Picture picture(const Look& look);
    /// The exposure or the heat map's scale of the last picture.
    Levels levels() const { return tone_mapper_ ? tone_mapper_->levels() : Levels{}; }

    /// A layer's linear values. A scalar layer has its number in all three channels.
    Image develop(Layer layer, Denoiser denoiser = Denoiser::None);
    Image alpha();
    /// Queues the writing of a layer into the device's memory, as `PackLayer` lays it out.
    void pack(Layer layer, Denoiser denoiser, int channels, void* values);
    /// The colour, the alpha and the layers that these options ask for.
    DevelopedImage develop(const Options& options);
    /// The sums behind the alpha, to save and to take up again.
    std::vector<CountSum> coverage();
    void set_coverage(std::span<const CountSum> sums) { replay_.set_coverage(sums); }

    /// x and y count from the film's top left.
    PixelValues inspect(int x, int y, Denoiser denoiser = Denoiser::None);
    /// One layer there, which brings no other up to date.
    Vec3 value_at(int x, int y, Layer layer, Denoiser denoiser = Denoiser::None);

private:
    /// Brings up to date what the layer is made from.
    LayerView view(Layer layer, Denoiser denoiser);
    FilmSamples film_samples() const;
    void denoise(const LayerView& layers, Denoiser denoiser);

    const Film* film_;
    const RenderSession* session_ = nullptr;
    Replay replay_;
    CentreRays centres_;
    Buffer<Vec3> values_;  ///< kept, since freeing a GPU's memory waits for all of its streams
    std::optional<ToneMapper> tone_mapper_;
    std::optional<StencilFilter> stencil_;
    Buffer<Rgb> denoised_;
    /// What `denoised_` holds, and of how many samples.
    std::pair<Denoiser, uint32_t> denoised_state_{Denoiser::None, 0};
    Buffer<Vec3> probe_;
};

}  // namespace rekindle
