#include "viewer/window/app.h"

#include <fmt/core.h>

#include <future>
#include <nlohmann/json.hpp>

#include "cli/terminal.h"
#include "output/file.h"
#include "viewer/studio.h"
#include "viewer/window/theme.h"

namespace rekindle::viewer {
namespace {

Request first_request(const ViewArguments& arguments) {
    constexpr double default_noise = 0.005;
    Request request;
    request.shot = arguments.scene;
    Options& options = request.shot.options;
    if (!options.spp && !options.noise && !options.seconds) options.noise = default_noise;

    const PictureArguments& picture = arguments.picture;
    request.look = picture.chosen.look;
    request.look.denoiser =
        picture.denoiser.value_or(picture.denoise ? Denoiser::Stencil : Denoiser::None);
    if (!picture.chosen.layers.empty()) request.look.layer = picture.chosen.layers.front();
    request.race = arguments.race || !arguments.racers.empty();
    std::ranges::copy(arguments.racers, request.racers.begin());
    return request;
}

ImageSize window_size(const ViewArguments& arguments, const Preferences& preferences) {
    const ImageSize size =
        arguments.window.value_or(arguments.scene.options.size.value_or(preferences.window));
    return {std::clamp(size.width, smallest_window.width, largest_window.width),
            std::clamp(size.height, smallest_window.height, largest_window.height)};
}

std::string title_of(const Desk& desk) {
    const SceneInfo* scene = desk.director.scene();
    if (scene == nullptr) return "Rekindle";
    std::string title = scene->outline.file.filename().string() + ": ";
    for (const Status::Side& side : desk.status.sides) {
        title +=
            fmt::format("{} {} spp, ", name_of(side.scheduler), side.preview ? 0 : side.samples);
    }
    return fmt::format("{}{}{} - Rekindle", title, activity_names.at(size_t(desk.status.activity)),
                       desk.status.error.empty() ? "" : ", error");
}

}  // namespace

App::App(const ViewArguments& arguments, const Preferences& preferences)
    : arguments_(arguments),
      window_(window_size(arguments, preferences), !unattended()),
      engine_(arguments.scene, Window::wake),
      desk_{window_, engine_, Director(first_request(arguments)), preferences},
      layout_(window_.pixels(), window_.density(), preferences) {}

/// Nothing is drawn unless something has changed, so a converged viewer is idle.
ExitCode App::run() {
    catch_interrupts();
    int frames_owed = 0;  // ImGui shows what a click did only in the frame after it
    for (bool last = false; !last;) {
        if (window_.wait(frames_owed > 0 || flying_ ? 0.004 : 0.25)) frames_owed = 2;
        const bool news = hear_news();
        if (!window_.minimized())
            layout_ = Layout(window_.pixels(), window_.density(), desk_.preferences);
        if (desk_.director.scene() != nullptr) update_request();
        window_.set_title(title_of(desk_));

        const Status& status = desk_.status;
        const bool answered = status.requests == requests_ && requests_ > 0;
        const bool fresh = status.rounds != drawn_rounds_;
        last = window_.closing() || interrupted();
        if (unattended() && !last) {
            if (status.activity == Activity::Stopped) throw Error(status.error, status.error_code);
            const bool finished = status.activity == Activity::Converged;
            if (!answered || !(fresh || finished)) continue;
            last = rate_.frames + 1 == arguments_.frames || (finished && !arguments_.orbit);
        }
        const auto expired = std::erase_if(desk_.toasts, [](const Desk::Toast& toast) {
            return toast.age.seconds() > Desk::toast_seconds;
        });
        const bool changed = news || frames_owed > 0 || flying_ || expired > 0;
        frames_owed = std::max(frames_owed - 1, 0);
        if (last || (changed && !window_.minimized())) draw(last);

        // The swing waits for each picture, so that every frame is a new one.
        if (arguments_.orbit && answered && !desk_.request().paused && !window_.minimized() &&
            !last) {
            const double before = std::sin(std::exchange(swing_, swing_ + 0.02));
            desk_.director.orbit(0.25 * (std::sin(swing_) - before), 0);
        }
        if (desk_.director.scene() != nullptr) requests_ = engine_.submit(desk_.request());
    }
    if (!window_.full_screen()) desk_.preferences.window = window_.size();
    window_.hide();  // the engine may have a scene to finish loading
    if (desk_.has_saved) {
        std::vector<Message> told;
        wait_for([&](Studio& studio) {
            studio.finish_saving();
            told = studio.take_messages();
        });
        hear_news();
        for (const Message& message : told) receive(message);
    }
    if (arguments_.json) print_report();
    return interrupted() ? ExitCode::Interrupted : ExitCode::Done;
}

bool App::hear_news() {
    const Status before = std::exchange(desk_.status, engine_.status());
    const Status& now = desk_.status;
    if (!now.error.empty() && now.error != before.error && !unattended()) warn(now.error);
    const std::vector<Message> messages = engine_.take_messages();
    for (const Message& message : messages) receive(message);
    return !messages.empty() || now.serial != before.serial;
}

void App::receive(const Message& message) {
    if (const auto* notice = std::get_if<Notice>(&message)) {
        (notice->failure ? warn : note)(notice->text);
        desk_.tell(*notice);
    } else if (const auto* copied = std::get_if<CopiedText>(&message)) {
        window_.copy_to_clipboard(copied->text);
        note(copied->text);
        desk_.tell({"copied: " + copied->text});
    } else if (const auto* picked = std::get_if<PickedDepth>(&message)) {
        desk_.director.focus(picked->depth);
        desk_.tell({fmt::format("focus and pivot at a depth of {:.4g}", picked->depth)});
    } else {
        const auto& scene = std::get<std::shared_ptr<const SceneInfo>>(message);
        const SceneInfo* old = desk_.director.scene();
        const std::filesystem::path& file = scene->outline.file;
        if (old == nullptr || old->outline.file != file) desk_.file_stem = file.stem();
        if (old != nullptr) desk_.tell({"loaded " + file.filename().string()});
        for (const std::string& warning : scene->outline.warnings) warn(warning);
        if (!scene->outline.warnings.empty())
            desk_.tell({"the File tab lists the scene's warnings"});
        desk_.director.adopt(scene);
    }
}

void App::handle(const Event& event) {
    if (const auto* key = std::get_if<KeyPress>(&event)) {
        if (!ImGui::GetIO().WantTextInput) press_key(desk_, *key);
    } else if (const auto* file = std::get_if<std::filesystem::path>(&event)) {
        desk_.open(*file);
    } else if (mouse_.dragging() || !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        const auto clicked = mouse_.handle(std::get<MouseEvent>(event), desk_.viewport,
                                           desk_.director, desk_.preferences.divider);
        if (clicked) desk_.post([place = *clicked](Studio& studio) { studio.pick(place); });
    }
}

void App::update_request() {
    Director& director = desk_.director;
    Request& request = director.request;
    request.minimized = window_.minimized();
    director.fit({int(layout_.view.width()), int(layout_.view.height())});
    desk_.viewport = {layout_.view, fit_image(layout_.view, director.size()), layout_.scale};

    for (const Event& event : window_.take_events()) handle(event);
    const double seconds = std::min(std::exchange(since_update_, {}).seconds(), 0.1);
    flying_ = !ImGui::GetIO().WantTextInput && fly(desk_, flying_ ? seconds : 0);

    const std::optional<plot::Position> pointer = unattended() ? std::nullopt : window_.pointer();
    request.cursor = pointer ? desk_.viewport.place_of(*pointer) : std::nullopt;
    request.cursor_side =
        request.race && request.cursor && request.cursor->x > desk_.preferences.divider ? 1 : 0;
    requests_ = engine_.submit(request);
}

void App::draw(bool last) {
    screen_.fetch(engine_);
    window_.begin_frame(layout_.scale);
    desk_.viewport.view = layout_.view;
    desk_.viewport.scale = layout_.scale;
    if (layout_.toolbar.height() > 0) {
        draw_toolbar(desk_, layout_.toolbar);
        draw_controls(desk_, layout_.controls);
        dashboard_.draw(desk_.status.telemetry, desk_.step, layout_);
        draw_status(desk_, layout_.status);
    }
    draw_overlays(desk_);
    const std::optional<float> divider =
        desk_.request().race ? std::optional(desk_.preferences.divider) : std::nullopt;
    const ImVec2 pointer = ImGui::GetMousePos();
    if (divider && desk_.viewport.on_divider({pointer.x, pointer.y}, *divider))
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    ImGui::Render();

    const Stopwatch display;
    screen_.draw(window_.pixels(), desk_.viewport, divider);
    window_.draw_interface();
    if (last && arguments_.screenshot)
        write_file(*arguments_.screenshot, encode_png(window_.capture()));
    window_.present();

    if (rate_.frames > 0) rate_.display_seconds += display.seconds();
    if (std::exchange(drawn_rounds_, desk_.status.rounds) == desk_.status.rounds) return;
    if (++rate_.frames == 1) rate_.clock = {};
    rate_.seconds = rate_.clock.seconds();
    rate_.previews += std::ranges::any_of(desk_.status.sides, &Status::Side::preview) ? 1 : 0;
}

void App::wait_for(const std::function<void(Studio&)>& work) {
    const auto task = std::make_shared<std::packaged_task<void(Studio&)>>(work);
    std::future<void> done = task->get_future();
    engine_.post([task](Studio& studio) { (*task)(studio); });
    while (done.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        engine_.status();  // throws if the engine has failed
    }
    done.get();
}

void App::print_report() {
    std::string text;
    wait_for([&](Studio& studio) { text = studio.report(); });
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
    print(to_text(report));
}

}  // namespace rekindle::viewer
