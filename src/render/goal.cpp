#include "render/goal.h"

#include <algorithm>

#include "core/stopwatch.h"
#include "render/adaptive.h"

namespace rekindle {
namespace {

/// Before a render gives up, it takes this many samples in case the light is only rare.
constexpr uint32_t patience = 256;

/// A rank cannot hear the others while it renders, so all pause this often.
constexpr double seconds_between_votes = 1;

uint32_t as_passes(double count) { return uint32_t(std::clamp(count, 1.0, double{max_samples})); }

/// One half of some pixel is far brighter than the other.
bool has_firefly(const Noise& noise) { return noise.worst_pixel > 0.25; }

class Run {
public:
    Run(RenderSession& session, const GoalCallbacks& callbacks)
        : session_(session),
          settings_(session.settings()),
          team_(session.team()),
          callbacks_(callbacks),
          first_(session.samples()),
          last_(settings_.part.share_of(settings_.spp)),
          pace_(team_.size() > 1 ? 1 : max_samples) {}

    Ending finish() {
        for (;;) {
            if (settings_.has_checks() && is_check(session_.samples())) look_at_noise();
            if (const std::optional<Ending> ending = noise_verdict(session_)) return *ending;
            if (session_.samples() >= last_) return Ending::Samples;
            if (session_.samples() > 0) {
                if (any_rank(interrupted())) return Ending::Interrupted;
                if (any_rank(out_of_time())) return Ending::Time;
            }
            if (session_.samples() == first_ && first_ > 0 && any_rank(!learn_again())) {
                return Ending::Interrupted;
            }
            if (any_rank(save_is_due())) {
                callbacks_.save();
                since_save_ = {};
            }
            render_stretch();
        }
    }

private:
    /// The time limit does not stop this, or a render in short runs would never gain a sample.
    bool learn_again() {
        return session_.catch_up([&] {
            show(first_);
            return !interrupted();
        });
    }

    /// Renders up to the next check, or until there is a reason to pause.
    void render_stretch() {
        const uint32_t start = session_.samples();
        const uint32_t end = settings_.has_checks() ? std::min(next_check(start), last_) : last_;
        const Stopwatch stretch;
        const auto passes = uint32_t(
            std::ranges::min(team_.gather(std::min({end - start, passes_in_time(start), pace_}))));
        const bool alone = team_.size() == 1;
        session_.render(passes, [&](uint64_t started) {
            show(start + double(started) / std::max(session_.paths_per_pass(), 1U));
            return started == 0 || !(interrupted() || out_of_time() || (alone && save_is_due()));
        });
        if (!alone) pace_ = as_passes(passes * seconds_between_votes / stretch.seconds());
        // Ranks that were stopped early catch up with the one that is ahead.
        auto ahead = uint32_t(std::ranges::max(team_.gather(session_.samples())));
        // Parts pause between blocks, so that they merge into a film with equal halves.
        if (settings_.part.count > 1) ahead = std::min(ahead + ahead % SamplePart::block, last_);
        session_.render(ahead - session_.samples());
    }

    /// The monitor is asked too seldom to end a short render on time.
    uint32_t passes_in_time(uint32_t samples) const {
        if (!settings_.seconds || samples == first_) return max_samples;
        const double passes = (*settings_.seconds / clock_.seconds() - 1) * (samples - first_);
        return as_passes(passes + 1);
    }

    void look_at_noise() {
        noise_ = session_.noise();
        if (noise_.level && settings_.noise) {
            predicted_ = samples_for_noise(*noise_.level, session_.samples(), *settings_.noise);
        }
    }

    void show(double samples) const {
        if (!callbacks_.show) return;
        std::optional<double> end = predicted_;
        if (end) end = std::max(*end, double(next_check(uint32_t(samples))));
        if (settings_.capped) end = std::min(end.value_or(last_), double(last_));

        const double elapsed = clock_.seconds();
        std::optional<double> left;
        if (end && samples > first_) left = elapsed * (*end - samples) / (samples - first_);
        if (settings_.seconds) {
            const double allowed = std::max(*settings_.seconds - elapsed, 0.0);
            left = std::min(left.value_or(allowed), allowed);
        }
        callbacks_.show({.done = left ? std::optional(elapsed / (elapsed + *left)) : std::nullopt,
                         .seconds_left = left,
                         .noise = noise_.level,
                         .noise_is_lower_bound = noise_.is_lower_bound});
    }

    bool interrupted() const { return callbacks_.interrupted && callbacks_.interrupted(); }
    bool out_of_time() const { return settings_.seconds && clock_.seconds() >= *settings_.seconds; }
    bool save_is_due() const {
        return callbacks_.save && since_save_.seconds() >= callbacks_.save_seconds;
    }
    bool any_rank(bool vote) const { return std::ranges::max(team_.gather(vote ? 1 : 0)) != 0; }

    RenderSession& session_;
    const RenderSettings& settings_;
    const Team& team_;
    const GoalCallbacks& callbacks_;
    uint32_t first_;
    uint32_t last_;
    uint32_t pace_;  ///< passes to the next vote; ranks take the same number, so that none waits
    Stopwatch clock_;
    Stopwatch since_save_;
    Noise noise_;
    std::optional<double> predicted_;
};

}  // namespace

double samples_for_noise(double noise, uint32_t samples, double target) {
    return samples * (noise / target) * (noise / target);
}

std::optional<Ending> noise_verdict(const RenderSession& session) {
    const RenderSettings& settings = session.settings();
    const uint32_t samples = session.samples();
    if (!settings.noise || !is_check(samples)) return {};
    const Noise noise = session.noise();
    if (noise.level && *noise.level <= *settings.noise) return Ending::Noise;
    if (samples < patience) return {};
    if (!noise.level) return Ending::Black;
    if (has_firefly(noise) && noise.without_worst <= *settings.noise / 2) return Ending::Firefly;

    const bool bounded = settings.capped || settings.seconds;
    const double lasting = has_firefly(noise) ? noise.without_worst : *noise.level;
    if (!bounded && samples_for_noise(lasting, samples, *settings.noise) > max_samples) {
        return Ending::OutOfReach;
    }
    return {};
}

Ending render_to_goal(RenderSession& session, const GoalCallbacks& callbacks) {
    return Run(session, callbacks).finish();
}

}  // namespace rekindle
