// Renders scenes on a GPU or on the CPU's cores, with the same bytes on both.
#pragma once

#include "rekindle/scene.h"
#include "rekindle/session.h"
#include "rekindle/team.h"

namespace rekindle {

/// A scene as a device holds it.
struct PreparedScene {
    size_t primitives = 0;              ///< those that instances share count once
    std::vector<std::string> warnings;  ///< beside those of the scene's description
};

/// Owns a device, with a CUDA stream of its own. It keeps the last scene and the last film there,
/// so a second image costs only what has changed.
///
/// Renderers share nothing, so each may have its own thread. One renderer is for one thread at a
/// time, except for `cancel`. A call makes its GPU the calling thread's current one.
class Renderer {
public:
    /// Throws `DeviceError` if there is no such device. The team must outlive the renderer; its
    /// ranks must then call `render` together, with equal scenes and options.
    explicit Renderer(const DeviceOptions& options = {}, const Team& team = Team::alone());
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    const DeviceInfo& device() const;
    /// What it has asked of the device so far, and the memory that it holds there.
    DeviceUsage usage() const;

    /// Throws `OptionError` for options that are past a limit or do not fit the scene, `InputError`
    /// for a checkpoint that cannot be resumed, and `DeviceError` if the memory runs out. It can be
    /// used again after any of them.
    Result render(const Scene& scene, const Options& options = {}, const Observer& observer = {});

    /// From any thread: ends the work that is under way, if there is any, as soon as all pixels
    /// have the same number of samples. Its result's ending is then `Interrupted`.
    void cancel();

    /// Brings the device up to date with the scene, which the other calls otherwise do themselves.
    /// It checks the options first.
    PreparedScene prepare(const Scene& scene, const Options& options = {});

    /// An empty film, to be filled step by step. The options for stopping only help to size its
    /// pool, and those for checkpoints are not used. A session does not need the scene to live on.
    Session start(const Scene& scene, const Options& options = {});

    /// What the camera of these options sees at a place, given as shares of the image's width and
    /// height from its top left. Empty if it sees the sky.
    std::optional<Pick> pick(const Scene& scene, const Options& options, Vec2 place);

    /// Times each launch until `finish_profile`. That slows a run, so time the whole separately.
    void start_profile();
    Profile finish_profile();

    /// The library's own view of it.
    struct State;
    State& state() { return *state_; }

private:
    std::unique_ptr<State> state_;
};

/// The CUDA devices that this process may use. Without a driver or the CUDA back end, none.
int gpu_count();

}  // namespace rekindle
