// What the renderer tells the interface. All of it is plain data.
#pragma once

#include <deque>
#include <variant>

#include "plot/lanes.h"
#include "rekindle/error.h"
#include "rekindle/option_table.h"
#include "rekindle/session.h"

namespace rekindle::viewer {

/// How many path steps the live plots show, and a pause can step through.
inline constexpr uint32_t recorded_steps = 48;

struct SceneInfo {
    uint32_t serial = 0;
    RenderRequest arguments;   ///< as it was opened
    SceneDescription outline;  ///< its files, cameras, settings and warnings alone
    BoundingBox bounds;
    size_t primitives = 0;
    /// A good distance for the pivot, from each camera and last from that of `arguments`.
    std::vector<double> pivots;
};

/// The depths that hold under these options, in a scene with these settings.
inline plot::PathDepths depths_of(const Options& options, const SceneSettings& file) {
    return {options.max_depth.value_or(uint32_t(file.max_depth.value_or(-1))),
            options.roulette_depth.value_or(file.roulette_depth.value_or(default_roulette_depth))};
}

struct Speed {
    double clock = 0;  ///< seconds of rendering since the viewer started
    const SchedulerKind* scheduler = &scheduler_named(default_scheduler);
    double paths_per_second = 0;
};

/// What the plots show. It is renewed a few times a second.
struct Telemetry {
    struct Side {
        TracedRun lanes;                 ///< of the last traced run
        std::vector<plot::Point> noise;  ///< with the lost light, against seconds
        double brightness = 0;           ///< the mean luminance, in a race only
    };

    std::vector<Side> sides;
    plot::PathDepths depths;  ///< with the K at which `fixed-k` cuts paths off, or would
    Survey survey;
    std::vector<std::pair<std::string, double>> stages;  ///< seconds in one frame
    std::deque<Speed> speeds;
    bool modelled = false;  ///< whether the noise is against a GPU's modelled time
};

enum class Activity : uint8_t { Loading, Rendering, Converged, Paused, Minimized, Stopped };
inline constexpr std::array<std::string_view, 6> activity_names = {
    "loading", "rendering", "converged", "paused", "minimized", "stopped"};

struct Status {
    struct Side {
        const SchedulerKind* scheduler = &scheduler_named(default_scheduler);
        ImageSize size;  ///< of the picture, which is smaller in a preview
        bool preview = false;
        uint32_t samples = 0;
        double seconds = 0;
        std::optional<double> modelled_seconds;  ///< in a race on a CPU, which shares these out
        double light_lost = 0;                   ///< in a race
        std::optional<double> noise;
        bool noise_is_lower_bound = false;
        double paths_per_second = 0;
        Levels levels;
    };
    struct Cursor {
        int x = 0, y = 0;
        Rgb colour;
        Vec3 layer;  ///< the one that is shown
    };

    /// The guide at the point that was last clicked.
    struct Guide {
        bool on = false;
        std::optional<GuideTable> table;
    };

    uint64_t serial = 0;  ///< rises with each new status
    DeviceInfo device;
    Activity activity = Activity::Loading;
    uint64_t requests = 0;  ///< how many of them it reflects
    uint64_t rounds = 0;    ///< rises whenever a picture has new samples
    std::vector<Side> sides;
    std::optional<Cursor> cursor;
    Guide guide;
    std::shared_ptr<const Telemetry> telemetry;
    std::string error;  ///< holds until a scene loads, or the settings can be rendered
    ExitCode error_code = ExitCode::Failed;  ///< of what stopped it
};

struct Notice {
    std::string text;
    bool failure = false;
};
struct CopiedText {
    std::string text;
};
/// What was clicked, and its material as it was then.
struct Selection {
    Pick pick;
    Rgb colour{};
    std::optional<float> roughness = {};  ///< empty if it has none
};
using Message = std::variant<Notice, CopiedText, Selection, std::shared_ptr<const SceneInfo>>;

}  // namespace rekindle::viewer
