#include "viewer/studio.h"

#include <nlohmann/json.hpp>

namespace rekindle::viewer {

namespace fs = std::filesystem;

/// A camera that has just moved will probably move again, and must not find the device busy.
constexpr double rest_after_preview = 0.1;

Studio::Studio(Device& device, const SceneArguments& arguments) : device_(&device) {
    load(arguments);
}

void Studio::load(const SceneArguments& arguments) {
    auto stage = std::make_unique<Stage>(*device_, arguments);
    SceneInfo info = stage->info();
    info.serial = ++scene_serial_;
    race_.reset();
    stage_ = std::move(stage);
    opened_ = info.arguments;
    watch_.watch(stage_->description().files);
    load_error_.clear();
    render_error_.clear();
    messages_.emplace_back(std::make_shared<const SceneInfo>(std::move(info)));
}

void Studio::open(const SceneArguments& arguments) {
    try {
        load(arguments);
    } catch (const std::exception& error) {
        load_error_ = error.what();
    }
}

void Studio::reload() { open(SceneArguments(opened_)); }

bool Studio::files_changed() {
    if (since_watched_.seconds() < 0.2) return false;
    since_watched_ = {};
    return watch_.changed();
}

void Studio::guarded(const std::function<void()>& action) {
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

void Studio::apply(const Request& request) {
    if (request.scene != scene_serial_) return;
    const Change change = change_between(std::exchange(request_, request), request);
    guarded([&] {
        if (change == Change::Sessions || (race_ == nullptr && change >= Change::Picture)) {
            start_race();
        } else if (change == Change::Film) {
            race_->set_camera(resolve_settings(stage_->description(), request.shot.options).camera);
        } else if (change == Change::Picture) {
            race_->repaint();
        }
    });
}

void Studio::start_race() {
    std::vector<RenderSettings> sides;
    for (const SchedulerKind kind : request_.schedulers()) {
        Options options = request_.shot.options;
        options.scheduler.kind = kind;
        sides.push_back(resolve_settings(stage_->description(), options));
    }
    stage_->set_albedo_scale(request_.shot.build.albedo_scale);
    race_ = std::make_unique<Race>(stage_->scene(), sides, race_.get());
    render_error_.clear();
}

Activity Studio::activity() const {
    if (race_ == nullptr) return render_error_.empty() ? Activity::Loading : Activity::Stopped;
    if (request_.minimized) return Activity::Minimized;
    if (request_.paused && race_->sharp()) return Activity::Paused;
    return race_->finished(request_.shot.options) ? Activity::Converged : Activity::Rendering;
}

std::optional<double> Studio::next_work() const {
    if (activity() != Activity::Rendering) return {};
    return race_->started() ? std::max(rest_after_preview - since_preview_.seconds(), 0.0) : 0;
}

void Studio::work(const Monitor& monitor) {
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

void Studio::do_waiting() {
    if (race_ != nullptr ? !race_->sharp() : render_error_.empty()) return;
    for (const auto& action : std::exchange(when_sharp_, {})) {
        try {
            if (race_ == nullptr) throw Error(render_error_);
            action();
        } catch (const std::exception& error) {
            messages_.emplace_back(Notice{error.what(), true});
        }
    }
}

void Studio::paint(const std::function<void(size_t, const Buffer<Rgba8>&, ImageSize)>& use) {
    guarded([&] {
        for (size_t side = 0; race_ != nullptr && side < race_->size(); ++side) {
            const Buffer<Rgba8>* pixels = race_->paint(side, request_.look);
            if (pixels != nullptr) use(side, *pixels, race_->sides()[side].size);
        }
    });
}

Status Studio::status() {
    Status status;
    guarded([&] {
        if (race_ == nullptr || !race_->started()) return;
        if (record_again_ || activity() == Activity::Rendering)
            race_->measure(std::exchange(record_again_, false));
        status.sides = race_->sides();
        status.telemetry = race_->telemetry();
        status.cursor = under_cursor();
    });
    status.device = device_->info();
    status.activity = activity();
    status.rounds = rounds_;
    status.error_code = error_code_;
    status.error = render_error_.empty() ? load_error_ : render_error_;
    return status;
}

std::optional<Status::Cursor> Studio::under_cursor() {
    if (!request_.cursor || request_.cursor_side >= race_->size()) return {};
    PostProcessor& post_processor = race_->runner(request_.cursor_side).post_processor();
    const auto pixel = [](float share, int side) { return std::min(int(share * side), side - 1); };
    const Vec2 place = *request_.cursor;
    const auto value = [&](Layer layer, Denoiser denoiser) {
        return post_processor.value_at(pixel(place.x, post_processor.width()),
                                 pixel(place.y, post_processor.height()), layer, denoiser);
    };
    const ImageSize size = *request_.shot.options.size;
    return Status::Cursor{pixel(place.x, size.width), pixel(place.y, size.height),
                          value(Layer::Noisy, Denoiser::None),
                          value(request_.look.layer, request_.look.denoiser)};
}

void Studio::pick(Vec2 place) {
    guarded([&] {
        if (race_ == nullptr) return;
        const RenderSettings& settings = race_->runner(0).settings();
        if (const auto depth = stage_->depth_at(settings.camera, settings.size, place)) {
            messages_.emplace_back(PickedDepth{*depth});
        }
    });
}

void Studio::save_image(const fs::path& image) {
    when_sharp_.emplace_back([this, image] {
        for (const fs::path& file : save_images(*race_, request_, image)) {
            messages_.emplace_back(Notice{"saved " + fs::absolute(file).string()});
        }
    });
}

void Studio::export_report(const fs::path& file) {
    when_sharp_.emplace_back([this, file] {
        const fs::path name = save_report(report_of(*race_, request_, *stage_), file);
        messages_.emplace_back(Notice{"saved " + fs::absolute(name).string()});
    });
}

void Studio::copy_command(const fs::path& image) {
    when_sharp_.emplace_back([this, image] {
        messages_.emplace_back(CopiedText{render_commands(*race_, request_, image)});
    });
}

void Studio::sharpen() {
    guarded([&] {
        while (race_ != nullptr && !race_->sharp()) race_->run_round(request_, {});
    });
}

void Studio::finish_saving() {
    if (!when_sharp_.empty()) sharpen();
    do_waiting();
}

std::string Studio::report() {
    sharpen();
    if (race_ == nullptr) {
        throw Error(render_error_.empty() ? "nothing was rendered" : render_error_, error_code_);
    }
    return to_text(report_of(*race_, request_, *stage_));
}

}  // namespace rekindle::viewer
