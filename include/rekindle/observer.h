// How long work talks to its caller. The library itself never prints and catches no signal.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace rekindle {

struct Progress {
    std::optional<double> done;  ///< the share of the work, once that can be predicted
    std::optional<double> seconds_left = {};
    std::optional<double> noise = {};  ///< at the last check
    std::string stage = {};  ///< the device, or else the view or the measurement under way
    bool noise_is_lower_bound = false;  ///< see `Noise::is_lower_bound`
};

/// Any of these may be empty. They are called on the thread that called the library.
struct Observer {
    std::function<void(const Progress&)> progress = {};
    /// Asked a few times a second. Once it is true, the work ends with what is complete.
    std::function<bool()> cancelled = {};
    /// Each warning as it arises. Results list them too.
    std::function<void(const std::string&)> warning = {};
    /// What a user may like to know, such as that a checkpoint is being resumed.
    std::function<void(const std::string&)> note = {};
};

/// Told now and then how many paths of a run have started. If it returns false, the run ends with
/// the pass that is under way.
using Monitor = std::function<bool(uint64_t paths_started)>;

}  // namespace rekindle
