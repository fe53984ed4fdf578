#include "viewer/interactive_renderer.h"

#include "flags/spelling.h"

namespace rekindle::viewer {

namespace fs = std::filesystem;

/// A camera that has just moved will probably move again, and must not find the device busy.
constexpr double rest_after_preview = 0.1;

InteractiveRenderer::InteractiveRenderer(const RenderRequest& arguments)
    : renderer_(arguments.device) {
    load(arguments);
}

void InteractiveRenderer::load(const RenderRequest& arguments) {
    auto scene = std::make_unique<OpenScene>(renderer_, arguments);
    SceneInfo info = scene->info();
    info.serial = ++scene_serial_;
    race_.reset();
    clicked_.reset();
    open_ = std::move(scene);
    opened_ = info.arguments;
    watch_.watch(open_->scene().description().files);
    load_error_.clear();
    render_error_.clear();
    messages_.emplace_back(std::make_shared<const SceneInfo>(std::move(info)));
}

void InteractiveRenderer::open(const RenderRequest& arguments) {
    try {
        load(arguments);
    } catch (const std::exception& error) {
        load_error_ = error.what();
    }
}

void InteractiveRenderer::reload() { open(RenderRequest(opened_)); }

bool InteractiveRenderer::files_changed() {
    if (since_watched_.seconds() < 0.2) return false;
    since_watched_ = {};
    return watch_.changed();
}

void InteractiveRenderer::guarded(const std::function<void()>& action) {
    try {
        action();
    } catch (const Abandoned&) {
        return;  // the race has gone back to its start
    } catch (const std::exception& error) {
        const auto* ours = dynamic_cast<const Error*>(&error);
        error_code_ = ours != nullptr ? ours->code() : ExitCode::Failed;
        render_error_ = error.what();
        race_.reset();
    }
}

void InteractiveRenderer::apply(const Request& request) {
    if (request.scene != scene_serial_) return;
    const Change change = change_between(std::exchange(request_, request), request);
    guarded([&] {
        if (change == Change::Sessions || (race_ == nullptr && change >= Change::Picture)) {
            start_race();
        } else if (change == Change::Film) {
            clicked_.reset();
            race_->set_camera(camera_for(open_->scene().description(), request.render.options));
        } else if (change == Change::Picture) {
            race_->repaint();
        }
    });
}

void InteractiveRenderer::start_race() {
    open_->apply(request_.edits);
    race_ = std::make_unique<Race>(renderer_, open_->scene(), request_, race_.get());
    render_error_.clear();
}

Activity InteractiveRenderer::activity() const {
    if (race_ == nullptr) return render_error_.empty() ? Activity::Loading : Activity::Stopped;
    if (request_.minimized) return Activity::Minimized;
    if (request_.paused && race_->sharp()) return Activity::Paused;
    return race_->finished(request_.render.options) ? Activity::Converged : Activity::Rendering;
}

std::optional<double> InteractiveRenderer::next_work() const {
    if (activity() != Activity::Rendering) return {};
    return race_->started() ? std::max(rest_after_preview - since_preview_.seconds(), 0.0) : 0;
}

void InteractiveRenderer::work(const Monitor& monitor) {
    guarded([&] {
        if (next_work() != 0) return;
        const bool preview = !race_->started();
        race_->run_round(request_, monitor);
        ++rounds_;
        if (preview) since_preview_ = {};
        record_again_ |= activity() != Activity::Rendering;  // the plots will stay as they are now
    });
    do_waiting();
}

void InteractiveRenderer::do_waiting() {
    if (race_ != nullptr ? !race_->sharp() : render_error_.empty()) return;
    for (const auto& action : std::exchange(when_sharp_, {})) {
        try {
            if (race_ == nullptr) throw Error(render_error_);
            action();
        } catch (const std::exception& error) {
            messages_.emplace_back(Notice{with_flags(error.what()), true});
        }
    }
}

bool InteractiveRenderer::paint(size_t side, FrameBuffer& frame, bool keep_on_gpu) {
    bool painted = false;
    guarded([&] {
        if (race_ == nullptr || side >= race_->size()) return;
        painted = race_->paint(side, request_.look, frame, keep_on_gpu);
    });
    return painted;
}

Status InteractiveRenderer::status() {
    Status status;
    guarded([&] {
        if (race_ == nullptr || !race_->started()) return;
        if (record_again_ || activity() == Activity::Rendering)
            race_->measure(std::exchange(record_again_, false));
        status.sides = race_->sides();
        status.telemetry = race_->telemetry();
        status.cursor = under_cursor();
        status.guide = guide_at_click();
    });
    status.device = renderer_.device();
    status.activity = activity();
    status.rounds = rounds_;
    status.error_code = error_code_;
    status.error = with_flags(render_error_.empty() ? load_error_ : render_error_);
    return status;
}

std::optional<Status::Cursor> InteractiveRenderer::under_cursor() {
    if (!request_.cursor || request_.cursor_side >= race_->size()) return {};
    Session& session = race_->racer(request_.cursor_side).session();
    const auto pixel = [](float share, int side) { return std::min(int(share * side), side - 1); };
    const Vec2 place = *request_.cursor;
    const auto value = [&](Layer layer, Denoiser denoiser) {
        return session.value_at(pixel(place.x, session.size().width),
                                pixel(place.y, session.size().height), layer, denoiser);
    };
    const ImageSize size = *request_.render.options.size;
    return Status::Cursor{pixel(place.x, size.width), pixel(place.y, size.height),
                          value(Layer::Noisy, Denoiser::None),
                          value(request_.look.layer, request_.look.denoiser)};
}

Status::Guide InteractiveRenderer::guide_at_click() {
    const Session& session = race_->racer(0).session();
    return {session.guide().has_value(), clicked_ ? session.guide_table(*clicked_) : std::nullopt};
}

void InteractiveRenderer::pick(Vec2 place) {
    clicked_ = place;
    guarded([&] {
        if (race_ == nullptr) return;
        if (const auto selection = open_->select(race_->racer(0).options(), place)) {
            messages_.emplace_back(*selection);
        }
    });
}

void InteractiveRenderer::save_image(const fs::path& image) {
    when_sharp_.emplace_back([this, image] {
        for (const fs::path& file : save_images(*race_, request_, image)) {
            messages_.emplace_back(Notice{"saved " + fs::absolute(file).string()});
        }
    });
}

void InteractiveRenderer::export_report(const fs::path& file) {
    when_sharp_.emplace_back([this, file] {
        const fs::path name = save_report(report_of(*race_, request_), file);
        messages_.emplace_back(Notice{"saved " + fs::absolute(name).string()});
    });
}

void InteractiveRenderer::copy_command(const fs::path& image) {
    when_sharp_.emplace_back([this, image] {
        messages_.emplace_back(CopiedText{render_commands(*race_, request_, image)});
    });
}

void InteractiveRenderer::sharpen() {
    guarded([&] {
        while (race_ != nullptr && !race_->sharp()) race_->run_round(request_, {});
    });
}

void InteractiveRenderer::finish_saving() {
    if (!when_sharp_.empty()) sharpen();
    do_waiting();
}

std::string InteractiveRenderer::report() {
    sharpen();
    if (race_ == nullptr) {
        throw Error(render_error_.empty() ? "nothing was rendered" : render_error_, error_code_);
    }
    return report_of(*race_, request_);
}

}  // namespace rekindle::viewer
