#include "viewer/window/desk.h"

#include "viewer/studio.h"

namespace rekindle::viewer {

uint32_t Desk::k() const {
    return director.request.shot.options.fixed_k.value_or(status.telemetry ? status.telemetry->k
                                                                           : 1);
}

void Desk::toggle_pause() {
    request().paused = !request().paused;
    step = 0;
}

void Desk::advance(int steps) {
    request().paused = true;
    step = std::max(int(step) + steps, 1);
    if (step <= recorded_steps) return;
    step = 1;
    post(&Studio::record_again);
}

void Desk::post(std::function<void(Studio&)> task) {
    engine.submit(request());
    engine.post(std::move(task));
}

void Desk::open(const std::filesystem::path& file) {
    engine.post_loading(
        [arguments = director.arguments_to_open(file)](Studio& studio) { studio.open(arguments); });
}

void Desk::reload() { engine.post_loading(&Studio::reload); }

void Desk::dismiss() {
    help = false;
    toasts.clear();
    post(&Studio::dismiss_load_error);
}

std::string Desk::image_name() const {
    return file_stem + std::string(image_extensions.at(image_format));
}

void Desk::save_image() {
    has_saved = true;
    post([image = image_name()](Studio& studio) { studio.save_image(image); });
}

void Desk::export_report() {
    has_saved = true;
    post([file = file_stem + ".json"](Studio& studio) { studio.export_report(file); });
}

void Desk::copy_command() {
    post([image = image_name()](Studio& studio) { studio.copy_command(image); });
}

void Desk::tell(const Notice& notice) {
    constexpr size_t most_toasts = 3;
    if (toasts.size() == most_toasts) toasts.erase(toasts.begin());
    toasts.push_back({notice});
}

}  // namespace rekindle::viewer
