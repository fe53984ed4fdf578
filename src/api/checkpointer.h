// The checkpoint file of one run.
#pragma once

#include "api/messages.h"
#include "render/goal.h"
#include "render/resumable_render.h"

namespace rekindle {

/// Refuses to write a checkpoint over a file that holds something.
void require_new_checkpoint(const std::filesystem::path& file, const std::string& advice);

/// Says so if samples come from other versions of the estimator than `own`, this build's.
void note_other_estimators(const std::string& what, const std::set<uint32_t>& estimators,
                           uint32_t own, const Messages& messages);

/// Only rank 0 touches the file, but all the ranks of a team make each call together.
class Checkpointer {
public:
    struct Cost {
        uint32_t saves = 0;
        double seconds = 0;
        size_t bytes = 0;  ///< of the last
    };

    /// The render and the messages must outlive it.
    Checkpointer(ResumableRender& render, Identity identity, const SceneDescription& scene,
                 Messages& messages);

    /// Resumes the render, if that is asked for and there is something to resume. Returns whether
    /// the checkpoint has the noise that is asked for, so that no more is to be rendered.
    bool resume();

    /// Adds saving at intervals to the callbacks. If such a save fails, the render goes on.
    void save_at_intervals(GoalCallbacks& callbacks);

    /// Saves, unless the file has all the samples already, and returns the gathered film.
    FilmSums save();
    /// Why the last save failed, if it did.
    const std::optional<std::string>& failure() const { return failure_; }

    const Cost& cost() const { return cost_; }

private:
    /// Throws unless `saved` is of this render. `refusal` says what cannot be done otherwise.
    void check(const Checkpoint& saved, const std::string& refusal) const;
    bool another_run_is_ahead(uint32_t samples) const;
    uint32_t own_estimator() const;

    ResumableRender* render_;
    const Options* options_;
    const Team* team_;
    Identity identity_;
    std::string scene_name_;
    bool is_corrected_;
    Messages* messages_;

    std::filesystem::file_time_type stamp_;  ///< of the file, when this run last read or wrote it
    std::set<uint32_t> estimators_;
    std::optional<uint32_t> saved_samples_;
    std::optional<std::string> failure_;
    Cost cost_;
};

}  // namespace rekindle
