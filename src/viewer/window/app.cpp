#include "viewer/window/app.h"

#include <fmt/core.h>

#include <future>

#include "flags/terminal.h"
#include "rekindle/files.h"
#include "viewer/interactive_renderer.h"
#include "viewer/json.h"
#include "viewer/window/theme.h"

namespace rekindle::viewer {
namespace {

Request first_request(const ViewArguments& arguments) {
    constexpr double default_noise = 0.005;
    Request request;
    request.render = arguments.request;
    Options& options = request.render.options;
    if (!options.spp && !options.noise && !options.seconds) options.noise = default_noise;

    request.look = options.look();
    // Only the stencil filter is fast enough for every frame.
    if (options.denoise && !options.denoiser) request.look.denoiser = Denoiser::Stencil;
    if (!options.layers.empty()) request.look.layer = options.layers.front();
    request.race = arguments.race || !arguments.racers.empty();
    std::ranges::transform(arguments.racers, request.racers.begin(), &SchedulerKind::name);
    return request;
}

ImageSize window_size(const ViewArguments& arguments, const Preferences& preferences) {
    const ImageSize size =
        arguments.window.value_or(arguments.request.options.size.value_or(preferences.window));
    return {std::clamp(size.width, smallest_window.width, largest_window.width),
            std::clamp(size.height, smallest_window.height, largest_window.height)};
}

std::string title_of(const UiState& ui) {
    const SceneInfo* scene = ui.controller.scene();
    if (scene == nullptr) return "Rekindle";
    std::string title = scene->outline.file.filename().string() + ": ";
    for (const Status::Side& side : ui.status.sides) {
        title += fmt::format("{} {} spp, ", side.scheduler->name, side.preview ? 0 : side.samples);
    }
    return fmt::format("{}{}{} - Rekindle", title, activity_names.at(size_t(ui.status.activity)),
                       ui.status.error.empty() ? "" : ", error");
}

}  // namespace

App::App(const ViewArguments& arguments, const Preferences& preferences)
    : arguments_(arguments),
      window_(window_size(arguments, preferences), !unattended()),
      render_thread_(arguments.request, Window::wake),
      ui_{window_, render_thread_, CameraController(first_request(arguments)), preferences},
      layout_(window_.pixels(), window_.density(), preferences) {}

/// Nothing is drawn unless something has changed, so a converged viewer is idle.
ExitCode App::run() {
    catch_interrupts();
    int frames_owed = 0;  // ImGui shows what a click did only in the frame after it
    for (bool last = false; !last;) {
        if (window_.wait(frames_owed > 0 || flying_ ? 0.004 : 0.25)) frames_owed = 2;
        const bool news = hear_news();
        if (!window_.minimized())
            layout_ = Layout(window_.pixels(), window_.density(), ui_.preferences);
        if (ui_.controller.scene() != nullptr) update_request();
        window_.set_title(title_of(ui_));

        const Status& status = ui_.status;
        const bool answered = status.requests == requests_ && requests_ > 0;
        const bool fresh = status.rounds != drawn_rounds_;
        last = window_.closing() || interrupted();
        if (unattended() && !last) {
            if (status.activity == Activity::Stopped) throw Error(status.error, status.error_code);
            const bool finished = status.activity == Activity::Converged;
            if (!answered || !(fresh || finished)) continue;
            last = rate_.frames + 1 == arguments_.frames || (finished && !arguments_.orbit);
        }
        const auto expired = std::erase_if(ui_.toasts, [](const UiState::Toast& toast) {
            return toast.age.seconds() > UiState::toast_seconds;
        });
        const bool changed = news || frames_owed > 0 || flying_ || expired > 0;
        frames_owed = std::max(frames_owed - 1, 0);
        if (last || (changed && !window_.minimized())) draw(last);

        // The swing waits for each picture, so that every frame is a new one.
        if (arguments_.orbit && answered && !ui_.request().paused && !window_.minimized() &&
            !last) {
            const double before = std::sin(std::exchange(swing_, swing_ + 0.02));
            ui_.controller.orbit(0.25 * (std::sin(swing_) - before), 0);
        }
        if (ui_.controller.scene() != nullptr) requests_ = render_thread_.submit(ui_.request());
    }
    if (!window_.full_screen()) ui_.preferences.window = window_.size();
    window_.hide();  // the render_thread may have a scene to finish loading
    if (ui_.has_saved) {
        std::vector<Message> told;
        wait_for([&](InteractiveRenderer& renderer) {
            renderer.finish_saving();
            told = renderer.take_messages();
        });
        hear_news();
        for (const Message& message : told) receive(message);
    }
    std::vector<std::function<void()>> outputs;
    if (screenshot_)
        outputs.emplace_back([&] { write_file(*arguments_.screenshot, *screenshot_); });
    if (arguments_.json) outputs.emplace_back([&] { print_report(); });
    try_each(outputs);
    return interrupted() ? ExitCode::Interrupted : ExitCode::Done;
}

bool App::hear_news() {
    const Status before = std::exchange(ui_.status, render_thread_.status());
    const Status& now = ui_.status;
    if (!now.error.empty() && now.error != before.error && !unattended()) warn(now.error);
    const std::vector<Message> messages = render_thread_.take_messages();
    for (const Message& message : messages) receive(message);
    return !messages.empty() || now.serial != before.serial;
}

void App::receive(const Message& message) {
    if (const auto* notice = std::get_if<Notice>(&message)) {
        (notice->failure ? warn : note)(notice->text);
        ui_.tell(*notice);
    } else if (const auto* copied = std::get_if<CopiedText>(&message)) {
        window_.copy_to_clipboard(copied->text);
        note(copied->text);
        ui_.tell({"copied: " + copied->text});
    } else if (const auto* selection = std::get_if<Selection>(&message)) {
        const Pick& pick = selection->pick;
        ui_.selection = *selection;
        ui_.controller.focus(pick.depth);
        ui_.tell(
            {fmt::format("object {} is in the Object tab; focus and pivot at a depth of {:.4g}",
                         pick.object.id, pick.depth)});
    } else {
        const auto& scene = std::get<std::shared_ptr<const SceneInfo>>(message);
        const SceneInfo* old = ui_.controller.scene();
        const std::filesystem::path& file = scene->outline.file;
        if (old == nullptr && arguments_.screenshot) {
            require_outside_scene({*arguments_.screenshot}, scene->outline);
        }
        if (old == nullptr || old->outline.file != file) ui_.file_stem = file.stem();
        if (old != nullptr) ui_.tell({"loaded " + file.filename().string()});
        for (const std::string& warning : scene->outline.warnings) warn(warning);
        if (!scene->outline.warnings.empty()) ui_.tell({"the File tab lists the scene's warnings"});
        ui_.selection.reset();
        ui_.controller.adopt(scene);
    }
}

void App::handle(const Event& event) {
    if (const auto* key = std::get_if<KeyPress>(&event)) {
        if (!ImGui::GetIO().WantTextInput) press_key(ui_, *key);
    } else if (const auto* file = std::get_if<std::filesystem::path>(&event)) {
        ui_.open(*file);
    } else if (mouse_.dragging() || !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        const auto clicked = mouse_.handle(std::get<MouseEvent>(event), ui_.viewport,
                                           ui_.controller, ui_.preferences.divider);
        if (clicked)
            ui_.post([place = *clicked](InteractiveRenderer& renderer) { renderer.pick(place); });
    }
}

void App::update_request() {
    CameraController& controller = ui_.controller;
    Request& request = controller.request;
    request.minimized = window_.minimized();
    controller.fit({int(layout_.view.width()), int(layout_.view.height())});
    ui_.viewport = {layout_.view, fit_image(layout_.view, controller.size()), layout_.scale};

    for (const Event& event : window_.take_events()) handle(event);
    const double seconds = std::min(std::exchange(since_update_, {}).seconds(), 0.1);
    flying_ = !ImGui::GetIO().WantTextInput && fly(ui_, flying_ ? seconds : 0);

    const std::optional<plot::Position> pointer = unattended() ? std::nullopt : window_.pointer();
    request.cursor = pointer ? ui_.viewport.place_of(*pointer) : std::nullopt;
    request.cursor_side =
        request.race && request.cursor && request.cursor->x > ui_.preferences.divider ? 1 : 0;
    requests_ = render_thread_.submit(request);
}

void App::draw(bool last) {
    screen_.fetch(render_thread_);
    window_.begin_frame(layout_.scale);
    ui_.viewport.view = layout_.view;
    ui_.viewport.scale = layout_.scale;
    if (layout_.toolbar.height() > 0) {
        draw_toolbar(ui_, layout_.toolbar);
        draw_controls(ui_, layout_.controls);
        dashboard_.draw(ui_.status.telemetry, ui_.step, layout_);
        draw_status(ui_, layout_.status);
    }
    draw_overlays(ui_);
    const std::optional<float> divider =
        ui_.request().race ? std::optional(ui_.preferences.divider) : std::nullopt;
    const ImVec2 pointer = ImGui::GetMousePos();
    if (divider && ui_.viewport.on_divider({pointer.x, pointer.y}, *divider))
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    ImGui::Render();

    const Stopwatch display;
    screen_.draw(window_.pixels(), ui_.viewport, divider);
    window_.draw_interface();
    if (last && arguments_.screenshot) screenshot_ = encode_png(window_.capture());
    window_.present();

    if (rate_.frames > 0) rate_.display_seconds += display.seconds();
    if (std::exchange(drawn_rounds_, ui_.status.rounds) == ui_.status.rounds) return;
    if (++rate_.frames == 1) rate_.clock = {};
    rate_.seconds = rate_.clock.seconds();
    rate_.previews += std::ranges::any_of(ui_.status.sides, &Status::Side::preview) ? 1 : 0;
}

void App::wait_for(const std::function<void(InteractiveRenderer&)>& work) {
    const auto task = std::make_shared<std::packaged_task<void(InteractiveRenderer&)>>(work);
    std::future<void> done = task->get_future();
    render_thread_.post([task](InteractiveRenderer& renderer) { (*task)(renderer); });
    while (done.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        render_thread_.status();  // throws if the render_thread has failed
    }
    done.get();
}

void App::print_report() {
    std::string text;
    wait_for([&](InteractiveRenderer& renderer) { text = renderer.report(); });
    const auto rate = [&](double seconds) {
        return rate_.frames > 1 && seconds > 0 ? Json((rate_.frames - 1) / seconds) : Json();
    };
    Json report = Json::parse(text);
    report["viewer"] = {
        {"frames", rate_.frames},
        {"preview_frames", rate_.previews},
        {"seconds", rate_.seconds},
        {"display_seconds", rate_.display_seconds},
        {"frames_per_second", rate(rate_.seconds)},
        {"frames_per_second_without_display",
         unattended() && arguments_.orbit ? rate(rate_.seconds - rate_.display_seconds) : Json()},
        {"transfer", screen_.uses_interop() ? "interop" : "copy"},
        {"opengl", window_.renderer()}};
    print(json_text(report));
}

}  // namespace rekindle::viewer
