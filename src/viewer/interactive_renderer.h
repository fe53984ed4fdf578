#pragma once

#include <utility>

#include "viewer/exports.h"
#include "viewer/file_watch.h"
#include "viewer/open_scene.h"

namespace rekindle::viewer {

/// All of the viewer that uses the device, with no thread and no window of its own. Whatever fails
/// once a scene is open becomes a message or the status's error, and the scene stays.
class InteractiveRenderer {
public:
    /// Throws if the device or the first scene cannot be used.
    explicit InteractiveRenderer(const RenderRequest& arguments);

    void open(const RenderRequest& arguments);
    void reload();
    void dismiss_load_error() { load_error_.clear(); }
    /// Looks at the scene's files, unless it has just done so.
    bool files_changed();

    /// A request for an earlier scene is passed over.
    void apply(const Request& request);

    /// The seconds until `work` has something to do, if it will.
    std::optional<double> next_work() const;
    /// Renders a round, if one is due, and does what waited for it. A monitor may throw
    /// `Abandoned`.
    void work(const Monitor& monitor = {});
    struct Abandoned : std::exception {};

    /// Paints a side if it has changed since the last call, and returns whether it has.
    bool paint(size_t side, FrameBuffer& frame, bool keep_on_gpu);
    /// Call it after `paint`.
    Status status();
    std::vector<Message> take_messages() { return std::exchange(messages_, {}); }

    /// Sends a `Selection`, unless there is only sky at that place.
    void pick(Vec2 place);
    /// Traces other paths for the plots.
    void record_again() { record_again_ = true; }

    /// These wait until the picture has its full size.
    void save_image(const std::filesystem::path& image);
    void export_report(const std::filesystem::path& file);
    void copy_command(const std::filesystem::path& image);
    /// Renders what those are waiting for, and does them.
    void finish_saving();
    /// The report as text. It does not wait, but renders on until the picture has its full size.
    std::string report();

private:
    void load(const RenderRequest& arguments);
    void start_race();
    void sharpen();
    void do_waiting();
    /// Runs `action`. If that fails, rendering stops until the next change.
    void guarded(const std::function<void()>& action);
    Activity activity() const;
    std::optional<Status::Cursor> under_cursor();
    Status::Guide guide_at_click();

    Renderer renderer_;
    std::unique_ptr<OpenScene> open_;
    uint32_t scene_serial_ = 0;
    RenderRequest opened_;
    FileWatch watch_;
    Stopwatch since_watched_;
    std::string load_error_;

    Request request_;
    std::unique_ptr<Race> race_;
    std::string render_error_;
    ExitCode error_code_ = ExitCode::Failed;
    Stopwatch since_preview_;
    uint64_t rounds_ = 0;
    std::optional<Vec2> clicked_;  ///< until the camera moves
    bool record_again_ = false;
    std::vector<std::function<void()>> when_sharp_;
    std::vector<Message> messages_;
};

}  // namespace rekindle::viewer
