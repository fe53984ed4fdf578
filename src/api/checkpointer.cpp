#include "api/checkpointer.h"

#include <fmt/format.h>

#include <utility>

#include "core/stopwatch.h"
#include "output/checkpoint_file.h"
#include "output/file.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// By default, saves are a minute apart, and further where they would take more than this share.
constexpr double default_seconds = 60;
constexpr double default_share = 0.01;

constexpr const char* resume_advice = "add `resume` to go on from it, or delete it to start again";

fs::file_time_type stamp_of(const fs::path& file) {
    std::error_code absent;
    return fs::last_write_time(file, absent);
}

}  // namespace

void require_new_checkpoint(const fs::path& file, const std::string& advice) {
    if (!fs::is_regular_file(file) || fs::is_empty(file)) return;
    throw OptionError(fmt::format("`checkpoint`: {} exists, and would be lost; {}", file.string(),
                                  is_checkpoint(file) ? advice : "choose another name"));
}

void note_other_estimators(const std::string& what, const std::set<uint32_t>& estimators,
                           uint32_t own, const Messages& messages) {
    if (estimators == std::set{own}) return;
    messages.note(
        fmt::format("note: {} has samples from version {} of the estimator, and this build has "
                    "version {}, so the image's bytes will differ from a fresh render's",
                    what, fmt::join(estimators, " and "), own));
}

void check_checkpoint(const Options& options) {
    if (!options.checkpoint) return;
    if (!options.resume) {
        require_new_checkpoint(*options.checkpoint, resume_advice);
    } else if (fs::exists(*options.checkpoint)) {
        read_checkpoint(*options.checkpoint);
    }
}

Checkpointer::Checkpointer(ResumableRender& render, Identity identity,
                           const SceneDescription& scene, Messages& messages)
    : render_(&render),
      options_(&render.session().settings().given),
      team_(&render.session().team()),
      identity_(std::move(identity)),
      scene_name_(scene.file.filename()),
      is_corrected_(scene.corrected ||
                    has_any(render.session().scene().features(), corrected_shading)),
      messages_(&messages) {
    if (!options_->checkpoint || !team_->is_root()) return;
    stamp_ = stamp_of(*options_->checkpoint);
    if (!options_->resume) require_new_checkpoint(*options_->checkpoint, resume_advice);
    require_writable_checkpoint(*options_->checkpoint);
}

uint32_t Checkpointer::own_estimator() const {
    return std::max(estimator_version_for(render_->session().scene().features()),
                    is_corrected_ ? corrected_readers_version : 1);
}

void Checkpointer::check(const Checkpoint& saved, const std::string& refusal) const {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(*options_->checkpoint, refusal + ": " + cause);
    };
    const RenderSettings& settings = render_->session().settings();
    const std::string wrong = differences(saved.identity, "in the checkpoint", identity_, "now");
    if (!wrong.empty()) {
        const bool spp = wrong.find("`defines` spp is") != std::string::npos;
        refuse("it is of another scene or other options: " + wrong +
               (spp ? "; to extend it, keep `defines` as it was and add `spp`" : ""));
    }
    if (saved.shares.size() > 1) {
        refuse("it was merged from parts that left gaps; merge the missing parts into it first");
    }
    if (const SamplePart part = saved.shares.front().part; part != settings.part) {
        refuse(part.count == 1 ? "it is of a whole render, so drop `part`"
                               : fmt::format("it is of `part` {}", text_of(part)));
    }
    const Tiles tiles = saved.film.tiles;
    if (int(tiles.width) != settings.crop.width || int(tiles.height) != settings.crop.height ||
        saved.film.coverage.empty() == settings.transparent ||
        (!saved.position.weights.empty() && !settings.adaptive)) {
        refuse("it is damaged, since its film does not fit its options");
    }
}

bool Checkpointer::resume() {
    if (!options_->resume) return false;
    const fs::path& file = *options_->checkpoint;
    std::string bytes = team_->is_root() && fs::exists(file) ? checkpoint_bytes(file) : "";
    team_->broadcast(bytes);
    if (bytes.empty()) {
        messages_->note(
            fmt::format("there is no {} yet, so the render starts afresh", file.string()));
        return false;
    }
    const Checkpoint saved = decode_checkpoint(file, std::exchange(bytes, {}));
    if (options_->guide == GuideMode::Auto && !saved.identity.contains(stored_name("guide"))) {
        render_->session().drop_guide();
        identity_.erase(stored_name("guide"));
    }
    check(saved, "cannot resume");
    render_->resume(saved);
    estimators_ = saved.estimators;
    saved_samples_ = saved.position.passes;

    const RenderSettings& settings = render_->session().settings();
    const bool past = *saved_samples_ > settings.part.share_of(settings.spp);
    messages_->note(fmt::format("resuming from {} at {} samples a pixel{}", file.string(),
                                *saved_samples_,
                                past ? ", more than were asked for; the image has them all" : ""));
    note_other_estimators(file.string(), estimators_, own_estimator(), *messages_);
    if (is_corrected_ && !estimators_.empty() && *estimators_.begin() < corrected_readers_version) {
        messages_->warn(fmt::format(
            "{} was begun when {} was rendered less faithfully, so the image mixes its old "
            "look with the corrected one; delete it to have only the new",
            file.string(), scene_name_));
    }
    // On the way to this very noise, it must go on to the check at which a plain render stops.
    return settings.noise && settings.noise != saved.goal_noise && saved.noise &&
           *saved.noise <= *settings.noise;
}

void Checkpointer::save_at_intervals(GoalCallbacks& callbacks) {
    if (!options_->checkpoint) return;
    // Rank 0 knows how long saving takes, and calls the others.
    callbacks.save_seconds = team_->is_root()
                                 ? options_->checkpoint_seconds.value_or(default_seconds)
                                 : std::numeric_limits<double>::infinity();
    callbacks.save = [this, &callbacks] {
        // Finding the alpha is rendering, which saving less often would not spare.
        if (render_->post_processor().has_alpha()) render_->post_processor().coverage();
        const Stopwatch clock;
        save();
        if (failure_)
            messages_->warn(*failure_ +
                            "; the render goes on, and any earlier checkpoint is whole");
        if (options_->checkpoint_seconds || !team_->is_root()) return;
        callbacks.save_seconds = std::max(default_seconds, clock.seconds() / default_share);
    };
}

/// A preempted job may save after its successor has started. Both hold the same samples, so the one
/// with more wins. Any other render that was given the same file must not be overwritten.
bool Checkpointer::another_run_is_ahead(uint32_t samples) const {
    const fs::path& file = *options_->checkpoint;
    if (stamp_of(file) == stamp_ || !fs::is_regular_file(file) || fs::is_empty(file)) return false;
    const Checkpoint other = read_checkpoint(file);
    check(other, "cannot save, because another run has written it");
    return other.position.passes > samples;
}

FilmSums Checkpointer::save() {
    const Stopwatch clock;
    const uint32_t samples = render_->session().samples();
    Checkpoint checkpoint = render_->checkpoint();
    if (samples == saved_samples_ || !team_->is_root()) return std::move(checkpoint.film);

    estimators_.insert(own_estimator());
    checkpoint.estimators = estimators_;
    checkpoint.scene_name = scene_name_;
    checkpoint.identity = identity_;
    try {
        failure_.reset();
        const std::string bytes = encode_checkpoint(checkpoint);
        if (another_run_is_ahead(samples)) return std::move(checkpoint.film);
        write_checkpoint_file(*options_->checkpoint, bytes);
        stamp_ = stamp_of(*options_->checkpoint);
        saved_samples_ = samples;
        cost_ = {cost_.saves + 1, cost_.seconds + clock.seconds(), bytes.size()};
    } catch (const Error& error) {
        failure_ = error.what();
    }
    return std::move(checkpoint.film);
}

}  // namespace rekindle
