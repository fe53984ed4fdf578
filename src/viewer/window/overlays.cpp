// What lies over the image: the race's divider and scores, the paused warp, and messages.
#include <fmt/core.h>

#include <bit>
#include <ranges>

#include "plot/numbers.h"
#include "rekindle/gpu_model.h"
#include "viewer/plots.h"
#include "viewer/window/theme.h"
#include "viewer/window/ui_state.h"

namespace rekindle::viewer {
namespace {

using plot::Rectangle;
using Table = std::vector<std::pair<std::string, std::string>>;

class Overlay {
public:
    explicit Overlay(const UiState& ui) : ui_(ui) {}

    void draw() {
        const Status& status = ui_.status;
        const Request& request = ui_.controller.request;
        if (request.race) divider();
        if (const Telemetry* telemetry = status.telemetry.get()) {
            const size_t sides = std::min(telemetry->sides.size(), status.sides.size());
            for (size_t side = 0; sides == 2 && side < sides; ++side) score(*telemetry, side);
            for (size_t side = sides; ui_.step > 0 && side-- > 0;)
                warp(telemetry->sides[side].lanes);
        }
        if (is_scalar(request.look.layer)) {
            for (const Status::Side& side : std::views::reverse(status.sides)) heat_scale(side);
        }
        if (!status.error.empty()) {
            const bool stopped = status.activity == Activity::Stopped;
            message(status.error + (stopped ? "" : "\nThe last scene stays. Esc closes this."),
                    ink::alarm);
        }
        if (status.activity == Activity::Loading) message("Loading…", ink::text);
        for (const UiState::Toast& toast : std::views::reverse(ui_.toasts)) {
            message(toast.notice.text, toast.notice.failure ? ink::alarm : ink::text);
        }
        if (ui_.help) help();
    }

private:
    void card(Rectangle box, int alpha = 222) const {
        list_.AddRectFilled(vec(box.left, box.top), vec(box.right, box.bottom),
                            packed({16, 18, 23}, alpha), float(6 * scale_));
    }

    /// A card in the middle, above the last one. Returns the room inside it.
    Rectangle stack(double width, double height) {
        const double left = std::round((view_.left + view_.right - width) / 2);
        const Rectangle inside{left, floor_ - pad_ - height, left + width, floor_ - pad_};
        card({left - pad_, inside.top - pad_, inside.right + pad_, floor_});
        floor_ = inside.top - 1.6 * pad_;
        return inside;
    }

    void message(const std::string& text, plot::Color color) {
        const double room = view_.width() - 6 * pad_;
        const ImVec2 size = text_size(Font::Plain, text, room);
        const Rectangle box = stack(size.x, size.y);
        draw_text(list_, Font::Plain, {box.left, box.top}, color, text, room);
    }

    void divider() const {
        const Rectangle& image = ui_.viewport.image;
        const double x = std::floor(image.left + ui_.preferences.divider * image.width());
        const double y = (image.top + image.bottom) / 2;
        const ImU32 white = packed(plot::colors::white);
        list_.AddRectFilled(vec(x - scale_, image.top), vec(x + scale_, image.bottom), white);
        list_.AddCircleFilled(vec(x, y), float(12 * scale_), white);
        for (const double way : {-scale_, scale_}) {
            list_.AddTriangleFilled(vec(x + 2.5 * way, y - 4.5 * way), vec(x + 8.5 * way, y),
                                    vec(x + 2.5 * way, y + 4.5 * way), packed(ink::panel));
        }
    }

    void table(const Table& rows, plot::Position at, double indent) const {
        for (const auto& [name, value] : rows) {
            draw_text(list_, Font::Plain, at, ink::muted, name);
            draw_text(list_, Font::Plain, {at.x + indent, at.y}, ink::text, value);
            at.y += line_;
        }
    }

    void score(const Telemetry& telemetry, size_t index) const {
        const Status::Side& side = ui_.status.sides[index];
        const Telemetry::Side& measured = telemetry.sides[index];
        std::string brightness = fmt::format("{:#.3g}", measured.brightness);
        const double gain = measured.brightness / telemetry.sides[1 - index].brightness - 1;
        if (gain < -0.0005) brightness += fmt::format("  (−{:.1f}%)", -100 * gain);
        const std::string noise =
            side.noise ? plot::bounded_percent(*side.noise, side.noise_is_lower_bound) : "–";
        const std::string error =
            side.noise ? plot::percent(std::hypot(*side.noise, side.light_lost)) : "–";
        Table rows{{"samples", fmt::format("{} in {:.1f} s", side.samples, side.seconds)},
                   {"noise", noise},
                   {"brightness", brightness},
                   {"error", error},
                   {"paths/s", plot::with_prefix(side.paths_per_second)}};
        if (side.modelled_seconds) {
            rows[0].second = fmt::format("{} in {} ms", side.samples,
                                         plot::digits(1e3 * *side.modelled_seconds));
            rows.insert(rows.begin() + 1, {"clock", fmt::format("{}, modelled", modelled_gpu)});
            rows.back() = {"this CPU", fmt::format("{:.1f} s", side.seconds)};
        }

        const double width = 200 * scale_;
        const double left = index == 0 ? view_.left + pad_ : view_.right - pad_ - width;
        const double top = view_.top + pad_;
        card({left, top, left + width, top + 42 * scale_ + double(rows.size()) * line_});
        draw_text(list_, Font::Large, {left + pad_, top + 0.8 * pad_}, color_of(side.scheduler),
                  label_of(side.scheduler, telemetry.depths.k.value()));
        table(rows, {left + pad_, top + 35 * scale_}, 74 * scale_);
    }

    /// Each lane's cell holds the number of the segment that its path is on.
    void warp(const TracedRun& lanes) {
        const WarpStep now = warp_step(lanes, ui_.step);
        const double cell =
            std::floor(std::min(26 * scale_, (view_.width() - 4 * pad_) / lanes_in_warp));
        const Rectangle box = stack(cell * lanes_in_warp, line_ + 3 * scale_ + cell);
        draw_text(list_, Font::Bold, {box.left, box.top}, color_of(lanes.kind()),
                  fmt::format("{}, step {}: each lane's segment", lanes.kind()->name, ui_.step));
        const std::string counts = fmt::format("{} active, {} new   ·   ballot 0x{:08x}",
                                               std::popcount(now.ballot), now.started, now.ballot);
        draw_text(list_, Font::Plain, {box.right - text_size(Font::Plain, counts).x, box.top},
                  ink::text, counts);
        for (int lane = 0; lane < lanes_in_warp; ++lane) {
            const int segment = now.segments[lane];
            const double left = box.left + lane * cell;
            const plot::Color color = segment == 0   ? lane_colors::idle
                                      : segment == 1 ? lane_colors::reborn
                                                     : lane_colors::active;
            list_.AddRectFilled(vec(left + scale_, box.bottom - cell),
                                vec(left + cell - scale_, box.bottom), packed(color),
                                float(3 * scale_));
            const std::string number = segment == 0 ? "–" : std::to_string(segment);
            const ImVec2 size = text_size(Font::Small, number);
            draw_text(list_, Font::Small,
                      {left + (cell - size.x) / 2, box.bottom - (cell + size.y) / 2},
                      segment > 1 ? plot::colors::white : ink::panel, number);
        }
    }

    void heat_scale(const Status::Side& side) {
        constexpr int shades = 48;
        const Rectangle box = stack(shades * 6 * scale_, line_ + 10 * scale_);
        for (int shade = 0; shade < shades; ++shade) {
            const Rgba8 color = heat_map_colour((float(shade) + 0.5F) / shades);
            const auto edge = [&](int index) { return box.left + box.width() * index / shades; };
            list_.AddRectFilled(vec(edge(shade), box.top + line_), vec(edge(shade + 1), box.bottom),
                                packed({color.r, color.g, color.b}));
        }
        const auto label = [&](double share, const std::string& text) {
            draw_text(list_, Font::Small,
                      {box.left + share * (box.width() - text_size(Font::Small, text).x), box.top},
                      ink::text, text);
        };
        label(0, fmt::format("{:.3g}", side.levels.low));
        label(0.5, fmt::format("{}, {} (log)", side.scheduler->name,
                               layer_names.at(size_t(ui_.controller.request.look.layer))));
        label(1, fmt::format("{:.3g}", side.levels.high));
    }

    void help() const {
        const Table rows(key_help().begin(), key_help().end());
        const double width = 480 * scale_;
        const double height = line_ * double(rows.size());
        const plot::Position at{std::round((view_.left + view_.right - width) / 2),
                                std::round((view_.top + view_.bottom - height) / 2)};
        card({at.x - 2 * pad_, at.y - 2 * pad_, at.x + width + 2 * pad_, at.y + height + 2 * pad_},
             250);
        table(rows, at, 190 * scale_);
    }

    const UiState& ui_;
    ImDrawList& list_ = *ImGui::GetBackgroundDrawList();
    Rectangle view_ = ui_.viewport.view;
    double scale_ = ui_.viewport.scale;
    double pad_ = std::round(10 * scale_);
    double line_ = std::round(19 * scale_);
    double floor_ = view_.bottom - pad_;
};

}  // namespace

void draw_overlays(const UiState& ui) { Overlay(ui).draw(); }

}  // namespace rekindle::viewer
