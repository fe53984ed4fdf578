// The control panel's tabs.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "rekindle/files.h"
#include "viewer/window/theme.h"
#include "viewer/window/ui_state.h"
#include "viewer/window/widgets.h"

namespace rekindle::viewer {
namespace {

using namespace widget;

/// A slider over powers of two, whose lowest notch means zero.
bool power_slider(const char* label, const char* help, uint32_t& value, int low, int high,
                  const char* zero) {
    int notch = value == 0 ? low - 1 : int(std::bit_width(value)) - 1;
    if (!whole_slider(label, help, notch, low - 1, high, value == 0 ? zero : std::to_string(value)))
        return false;
    value = notch < low ? 0 : 1U << notch;
    return true;
}

void cut_off_controls(UiState& ui) {
    Options& options = ui.request().render.options;
    ImGui::BeginDisabled(std::ranges::none_of(ui.request().schedulers(), &SchedulerKind::cuts_off));
    int k = int(ui.k());
    if (whole_slider("K",
                     "Steps after which fixed-k cuts paths off: few lose light, many idle lanes", k,
                     1, recorded_steps, std::to_string(k))) {
        options.fixed_k = k;
    }
    bool automatic = !options.fixed_k;
    if (check("Automatic K", "Take the K that loses 1% of the light, or the share of --bias",
              automatic)) {
        options.fixed_k = automatic ? std::nullopt : std::optional<uint32_t>(k);
    }
    ImGui::EndDisabled();
}

void depth_controls(Request& request, const SceneSettings& file) {
    Options& options = request.render.options;
    constexpr int never = 17;
    constexpr int unlimited = 65;
    const auto [limit, roulette, k] = depths_of(request.options_of(0), file);
    int notch = int(std::min<uint32_t>(roulette, never));
    if (whole_slider(
            "Roulette", "The first segment after which dim paths may end at random, with no bias",
            notch, 1, never, roulette == no_limit ? "off" : fmt::format("from {}", roulette))) {
        options.roulette_depth = notch == never ? no_limit : notch;
        if (notch == never && limit == no_limit) options.max_depth = unlimited / 2;
    }
    notch = int(std::min<uint32_t>(limit, unlimited));
    if (whole_slider("Depth limit",
                     "Most segments in a path, under every scheduler; needed without roulette",
                     notch, 1, roulette == no_limit ? unlimited - 1 : unlimited,
                     limit == no_limit ? "none" : std::to_string(limit))) {
        options.max_depth = notch == unlimited ? no_limit : notch;
    }
}

bool choose_name(const char* label, const char* help, const std::vector<std::string_view>& names,
                 std::string& name) {
    size_t index = std::ranges::find(names, name) - names.begin();
    if (!choice(label, help, names, name, index)) return false;
    name = names[index];
    return true;
}

void threads_tab(UiState& ui) {
    Request& request = ui.request();
    Options& options = request.render.options;
    if (request.race) {
        choose_name("Left", "The scheduler to the left of the divider (1 to 6)", scheduler_names(),
                    request.racers[0]);
        choose_name("Right", "The scheduler to the right of it (Shift + 1 to 6)", scheduler_names(),
                    request.racers[1]);
    } else {
        std::string chosen(options.scheduler_kind().name);
        choose_name("Scheduler", "What becomes of a lane whose path has died (1 to 6)",
                    scheduler_names(), chosen);
        if (chosen != options.scheduler_kind().name) options.scheduler = chosen;
    }
    cut_off_controls(ui);

    heading("Paths");
    slider("Albedo",
           "Multiplies the materials' albedos, up to 0.95: brighter ones make longer paths",
           request.render.options.albedo_scale, 0.1F, 2, "× %.2f");
    depth_controls(request, ui.controller.scene()->outline.settings);
    choice("Guide",
           "Learns where the light comes from; auto is off in a race, in a small window, under an "
           "open sky and once Roulette is set",
           guide_mode_names, options.guide);

    heading("Launches");
    uint32_t pool = options.pool.value_or(0);
    if (power_slider("Pool", "Paths in flight", pool, 5,
                     ui.status.device.backend == Backend::Cuda ? 23 : 18, "automatic")) {
        options.pool = pool == 0 ? std::nullopt : std::optional(pool);
    }
    choose_name("Counting", "The reduction with which wait-all and regen count live paths",
                counting_methods(), options.count_with);

    ImGui::Spacing();
    for (const SchedulerKind* kind : request.schedulers()) {
        remark(fmt::format("{}: a dead lane {}.", kind->name, kind->dead_lane));
    }
}

void size_control(CameraController& controller) {
    static constexpr std::array<ImageSize, 6> sizes{
        {{640, 360}, {1280, 720}, {1920, 1080}, {3840, 2160}, {1080, 1080}, {1080, 1920}}};
    const auto name = [](ImageSize size) {
        return fmt::format("{} × {}", size.width, size.height);
    };
    std::vector<std::string> names{"fit the view"};
    std::ranges::transform(sizes, std::back_inserter(names), name);
    size_t index = 0;
    if (choice("Size", "The image's size in pixels",
               std::vector<std::string_view>(names.begin(), names.end()),
               controller.fixed_size ? name(*controller.fixed_size) : names[0], index)) {
        controller.fixed_size = index == 0 ? std::nullopt : std::optional(sizes[index - 1]);
    }
}

void image_tab(UiState& ui) {
    Look& look = ui.request().look;
    choice("Show", "The image, another layer of it, or a heat map", layer_names, look.layer);
    ImGui::BeginDisabled(!is_colour(look.layer));
    choice("Tone map", "How light becomes the screen's colours", tone_map_names, look.tone_map);
    float stops = look.auto_exposure && !ui.status.sides.empty()
                      ? ui.status.sides[0].levels.exposure
                      : look.exposure;
    if (slider("Exposure", "Each stop doubles the light", stops, -10, 10, "%+.1f EV")) {
        look.exposure = stops;
        look.auto_exposure = false;
    }
    if (check("Automatic", "Take the exposure from the image's histogram", look.auto_exposure))
        look.exposure = 0;
    bool denoise = look.denoiser != Denoiser::None;
    if (check("Denoise",
              "Smooth the noise along edges; that is biased, and the noise figure stays raw",
              denoise)) {
        look.denoiser = denoise ? Denoiser::Stencil : Denoiser::None;
    }
    ImGui::EndDisabled();
    size_control(ui.controller);

    heading("Stop at");
    Options& options = ui.request().render.options;
    auto noise = float(100 * options.noise.value_or(0));
    if (slider("Noise", "Stop computing at this noise", noise, 0.05F, 30,
               options.noise ? "%.2f%%" : "none", true)) {
        options.noise = noise / 100;
    }
    uint32_t samples = options.spp.value_or(0);
    if (power_slider("Samples", "Stop computing at this many samples a pixel", samples, 0, 20,
                     "automatic")) {
        options.spp = samples == 0 ? std::nullopt : std::optional(samples);
    }
}

void camera_tab(UiState& ui) {
    CameraController& controller = ui.controller;
    const std::vector<CameraDescription>& cameras = controller.scene()->outline.cameras;
    std::vector<std::string> names;
    names.reserve(cameras.size());
    for (const CameraDescription& one : cameras)
        names.push_back(fmt::format("{} {}", names.size(), one.name));
    size_t index = 0;
    if (choice("Go to", "One of the scene's cameras",
               std::vector<std::string_view>(names.begin(), names.end()), "camera…", index)) {
        controller.use_camera(index);
    }

    const CameraDescription camera = controller.camera();
    const double distance = controller.orbit_camera().distance();
    ImGui::BeginDisabled(controller.orthographic());
    auto degrees = float(controller.orthographic() ? 0 : controller.fov_degrees());
    if (slider("Field of view", "Across the image's width (Ctrl + wheel)", degrees, 5, 140,
               "%.1f°"))
        controller.set_fov(degrees);
    auto opening = float(100 * camera.aperture_radius / camera.focus_distance);
    if (slider("Aperture", "The lens's radius over the focus distance; 0 keeps everything sharp",
               opening, 0, 5, "%.2f%%")) {
        controller.set_aperture(opening / 100);
    }
    ImGui::EndDisabled();
    remark(camera.aperture_radius > 0
               ? fmt::format("Focused at {:.4g}. Click the image to change that.",
                             camera.focus_distance)
               : "Click the image to focus, and open the aperture to blur the rest.");

    heading("Position");
    const auto place = [](Vec3d at) {
        return fmt::format("{:.5g}, {:.5g}, {:.5g}", at.x, at.y, at.z);
    };
    remark(fmt::format("Eye: {}\nPivot: {}\nDistance: {:.5g}",
                       place(controller.orbit_camera().eye()),
                       place(controller.orbit_camera().pivot()), distance));
}

void file_tab(UiState& ui) {
    static const std::vector<std::string> bundled = bundled_scenes();
    size_t index = 0;
    if (choice("Bundled", "Open one of the scenes that come with Rekindle",
               std::vector<std::string_view>(bundled.begin(), bundled.end()), "scene…", index)) {
        ui.open(bundled[index]);
    }
    if (text("Open", "Type a file's path and press Enter, or drop the file on the window",
             ui.file_to_open) &&
        !ui.file_to_open.empty()) {
        ui.open(ui.file_to_open);
    }
    text("Save as", "The path of saved images and reports, less the extension; none is replaced",
         ui.file_stem);
    choice("Format", "PNG is tone mapped; EXR and PFM are linear", image_extensions,
           ui.image_format);

    static constexpr std::array<std::string_view, 6> scale_names{"automatic", "75%",  "100%",
                                                                 "150%",      "200%", "300%"};
    static constexpr std::array<float, 6> scales{0, 0.75F, 1, 1.5F, 2, 3};
    float& scale = ui.preferences.interface_scale;
    if (choice("Text size", "The size of the interface, as far as the window has room", scale_names,
               scale == 0 ? "automatic" : fmt::format("{:.0f}%", 100 * scale), index)) {
        scale = scales.at(index);
    }

    const SceneInfo& scene = *ui.controller.scene();
    heading("Scene");
    remark(fmt::format("{}\n{} primitives", scene.arguments.scene, scene.primitives));
    for (const std::string& warning : scene.outline.warnings) remark("Warning: " + warning);
}

}  // namespace

void draw_controls(UiState& ui, plot::Rectangle area) {
    static constexpr std::array<std::pair<const char*, void (*)(UiState&)>, 5> tabs{
        {{"Threads", threads_tab},
         {"Image", image_tab},
         {"Camera", camera_tab},
         {"Object", object_tab},
         {"File", file_tab}}};
    begin_panel("controls", area);
    // Five names fit only with little room between them.
    const ImVec2 narrow{0.2F * ImGui::GetFontSize(), ImGui::GetStyle().FramePadding.y};
    const auto squeezed = [&](const auto& begin) {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, narrow);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, ImVec2{1, 1});
        const bool open = begin();
        ImGui::PopStyleVar(2);
        return open;
    };
    if (ui.controller.scene() != nullptr &&
        squeezed([] { return ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_NoTooltip); })) {
        for (const auto& tab : tabs) {
            if (!squeezed([&] { return ImGui::BeginTabItem(tab.first); })) continue;
            ImGui::Spacing();
            tab.second(ui);
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
    }
    ImGui::End();
}

}  // namespace rekindle::viewer
