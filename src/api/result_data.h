#pragma once

#include <nlohmann/json.hpp>

#include "api/messages.h"
#include "api/renderer_state.h"
#include "output/picture_files.h"

namespace rekindle {

struct Result::Data {
    DevelopedImage image;
    ExrCaption caption;
    RunReport run;
    std::optional<Ending> ending;
    std::vector<std::string> warnings;
    std::optional<std::string> checkpoint_failure;
    Json report = Json::object();
    std::string summary;
    Paths inputs;  ///< which `save` must not replace
    std::shared_ptr<const IdNames> names = std::make_shared<IdNames>();
    int threads = 0;
};

enum class Pixels : uint8_t { GoToHost, StayOnDevice };

/// The image and the report of a render, which in a team must have joined its films.
std::shared_ptr<Result::Data> make_result(const DeviceScene& scene, ResumableRender& render,
                                          const RenderSettings& settings, const RunReport& run,
                                          std::optional<Ending> ending,
                                          Pixels pixels = Pixels::GoToHost);

/// All of `Renderer::render`. The film is then in `state.last_render`.
std::shared_ptr<Result::Data> render_image(Renderer::State& state, const Scene& scene,
                                           const Options& options, const Observer& observer,
                                           Pixels pixels);

[[noreturn]] void refuse_missing_layer(Layer layer);

/// Says what exposure or scale a file has, and warns of what it could not hold.
void describe_file(const PaintedFile& file, const Look& look, Messages& messages);

/// Says which denoiser it took, if any.
void note_denoiser(const Look& look, const Messages& messages);

}  // namespace rekindle
