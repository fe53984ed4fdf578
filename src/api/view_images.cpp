#include "api/view_images.h"

#include <algorithm>

namespace rekindle {
namespace {

constexpr size_t metered_views = 16;
constexpr int metered_side = 64;
constexpr uint32_t metered_samples = 32;

RenderSettings metering_settings(View view, const RenderSettings& base, ImageSize size) {
    view.intrinsics = view.intrinsics.resized(size);
    RenderSettings settings = settings_for(view, base);
    settings.spp = std::min(base.spp, metered_samples);
    settings.noise = settings.seconds = std::nullopt;
    settings.adaptive = false;
    return settings;
}

void append_rows(Image& sheet, const Image& rows) {
    sheet.width = rows.width;
    sheet.height += rows.height;
    sheet.pixels.insert(sheet.pixels.end(), rows.pixels.begin(), rows.pixels.end());
}

}  // namespace

float common_exposure(const CompiledScene& scene, const RenderSettings& base,
                      std::span<const PlannedView> views) {
    const Intrinsics& first = views.front().view.intrinsics;
    const int shrink = (std::max(first.width, first.height) + metered_side - 1) / metered_side;
    const ImageSize size{std::max(first.width / shrink, 1), std::max(first.height / shrink, 1)};
    const size_t count = std::min(views.size(), metered_views);

    DevelopedImage sheet{{}, Image{}, base.given.look()};
    std::optional<ResumableRender> render;
    for (size_t i = 0; i < count; ++i) {
        const RenderSettings settings =
            metering_settings(views[i * views.size() / count].view, base, size);
        if (render) {
            render->reuse(scene, settings);
        } else {
            render.emplace(scene, settings);
        }
        render->session().render(settings.spp);
        append_rows(sheet.layers[Layer::Colour], render->post_processor().develop(Layer::Colour));
        append_rows(*sheet.alpha, render->post_processor().alpha());
    }
    return std::clamp(sheet.paint(Layer::Colour, 1).second.exposure, -max_exposure, max_exposure);
}

bool needs_common_exposure(const Options& options, const PlannedView& view) {
    return options.auto_exposure && options.tone_map != ToneMap::Equalize &&
           std::ranges::count(view.images, ImageFormat::Png, image_format) > 0;
}

RenderSettings with_exposure(RenderSettings settings, float stops) {
    settings.given.exposure = stops;
    settings.given.auto_exposure = false;
    return settings;
}

void save_view(const std::shared_ptr<const Result::Data>& image, const PlannedView& view,
               const std::filesystem::path& folder, const Observer& observer) {
    Messages messages(observer);
    std::vector<std::function<void()>> steps;
    steps.reserve(view.images.size() + view.lone_layers.size());
    for (const std::filesystem::path& file : view.images) {
        steps.emplace_back([&] { Result(image).save(folder / file, observer); });
    }
    for (const auto& lone : view.lone_layers) {
        steps.emplace_back([&] {
            describe_file(write_integer_png(folder / lone.second, image->image, lone.first),
                          image->image.look, messages);
        });
    }
    try_each(steps);
}

}  // namespace rekindle
