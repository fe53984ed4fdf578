#include "viewer/window/ui_state.h"

#include "viewer/interactive_renderer.h"

namespace rekindle::viewer {

uint32_t UiState::k() const {
    return controller.request.render.options.fixed_k.value_or(
        status.telemetry ? *status.telemetry->depths.k : 1);
}

void UiState::toggle_pause() {
    request().paused = !request().paused;
    step = 0;
}

void UiState::advance(int steps) {
    request().paused = true;
    step = std::max(int(step) + steps, 1);
    if (step <= recorded_steps) return;
    step = 1;
    post(&InteractiveRenderer::record_again);
}

void UiState::post(std::function<void(InteractiveRenderer&)> task) {
    render_thread.submit(request());
    render_thread.post(std::move(task));
}

void UiState::open(const std::filesystem::path& file) {
    render_thread.post_loading([arguments = controller.arguments_to_open(file)](
                                   InteractiveRenderer& renderer) { renderer.open(arguments); });
}

void UiState::reload() { render_thread.post_loading(&InteractiveRenderer::reload); }

void UiState::dismiss() {
    help = false;
    toasts.clear();
    post(&InteractiveRenderer::dismiss_load_error);
}

std::string UiState::image_name() const {
    return file_stem + std::string(image_extensions.at(image_format));
}

void UiState::save_image() {
    has_saved = true;
    post([image = image_name()](InteractiveRenderer& renderer) { renderer.save_image(image); });
}

void UiState::export_report() {
    has_saved = true;
    post([file = file_stem + ".json"](InteractiveRenderer& renderer) {
        renderer.export_report(file);
    });
}

void UiState::copy_command() {
    post([image = image_name()](InteractiveRenderer& renderer) { renderer.copy_command(image); });
}

void UiState::tell(const Notice& notice) {
    constexpr size_t most_toasts = 3;
    if (toasts.size() == most_toasts) toasts.erase(toasts.begin());
    toasts.push_back({notice});
}

}  // namespace rekindle::viewer
