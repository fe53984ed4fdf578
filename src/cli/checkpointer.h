// The checkpoint file of one run.
#pragma once

#include "cli/render_arguments.h"
#include "render/goal.h"
#include "render/resumable_render.h"

namespace rekindle {

/// Refuses to write a checkpoint over a file that holds something.
void require_new_checkpoint(const std::filesystem::path& file, const std::string& advice);

/// Says so if samples come from other versions of the estimator than this build's.
void note_other_estimators(const std::string& what, const std::set<uint32_t>& estimators);

/// Only rank 0 touches the file, but all the ranks of a team make each call together.
class Checkpointer {
public:
    struct Cost {
        uint32_t saves = 0;
        double seconds = 0;
        size_t bytes = 0;  ///< of the last
    };

    /// Reads the file at once, so that a damaged one is refused before the scene is loaded.
    Checkpointer(CheckpointArguments arguments, const Team& team);

    /// Resumes the job if there is something to resume. It must outlive this object. Returns
    /// whether the checkpoint has the noise that is asked for, so that no more is to be rendered.
    bool attach(ResumableRender& job, Identity identity, std::string scene_name);

    /// Has the supervisor save at intervals. If such a save fails, the render goes on.
    void supervise(Supervisor& supervisor);

    /// Saves, unless the file has all the samples already, and returns the gathered film.
    FilmSums save();
    /// Throws if the last save failed.
    void require_saved() const;

    const Cost& cost() const { return cost_; }

private:
    /// Throws unless `saved` is of this render. `refusal` says what cannot be done otherwise.
    void check(const Checkpoint& saved, const std::string& refusal) const;
    bool another_run_is_ahead(uint32_t samples) const;

    CheckpointArguments arguments_;
    const Team* team_;
    std::string bytes_;                      ///< of the file to resume from, until `attach`
    std::filesystem::file_time_type stamp_;  ///< of the file, when this run last read or wrote it
    ResumableRender* job_ = nullptr;
    Identity identity_;
    std::string scene_name_;
    std::set<uint32_t> estimators_;
    std::optional<uint32_t> saved_samples_;
    std::optional<std::string> failure_;
    Cost cost_;
};

}  // namespace rekindle
