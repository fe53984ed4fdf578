// An image in the making, for programs that show it while it converges.
#pragma once

#include "rekindle/result.h"

namespace rekindle {

/// The 8-bit pixels that a session paints, row by row from the top left. Painting again reuses its
/// memory.
class FrameBuffer {
public:
    FrameBuffer();
    FrameBuffer(FrameBuffer&& other) noexcept;
    FrameBuffer& operator=(FrameBuffer&& other) noexcept;
    ~FrameBuffer();

    ImageSize size() const;
    const Rgba8* pixels() const;
    /// Whether `pixels` points into a GPU's memory.
    bool on_gpu() const;

private:
    friend class Session;
    struct State;
    std::unique_ptr<State> state_;
};

/// Where the guide sends the rays that leave one matte point.
struct GuideTable {
    static constexpr int side = 16;

    /// Row by row, how many times as often as without a guide each bin is taken. The mean is 1.
    std::vector<float> densities;
    /// The (side + 1)² corners of the bins, row by row, on the hemisphere as it looks from above:
    /// the surface's normal is at (0, 0), and its horizon is the unit circle.
    std::vector<Vec2> corners;
};

/// `Renderer::start` makes one. The image depends only on how many samples it has, not on how they
/// were asked for. A renderer, its sessions and their frame buffers are for one thread at a time.
///
/// Once its renderer has taken in an edit of the scene, or another `albedo_scale`, a session throws
/// an `Error` if it is asked for more. It throws likewise after a monitor has thrown.
class Session {
public:
    struct State;
    explicit Session(std::unique_ptr<State> state);
    Session(Session&& other) noexcept;
    Session& operator=(Session&& other) noexcept;
    ~Session();

    /// Adds `count` samples to each pixel, or fewer if the monitor stops it.
    void render(uint32_t count, const Monitor& monitor = {});
    /// Empties the film and the report.
    void restart();
    /// Restarts with another view.
    void set_camera(const CameraDescription& camera);

    ImageSize size() const;
    uint32_t samples() const;
    /// How many paths give each pixel one sample.
    uint32_t paths_per_pass() const;
    Noise noise() const;
    RunReport run() const;
    /// The `guide` of `run()`, which is quicker to ask for.
    std::optional<GuideReport> guide() const;
    /// The raw, linear colours.
    Image image() const;

    /// Tone maps on the device. The pixels stay there if it is a GPU and `keep_on_gpu` is set.
    Levels paint(const Look& look, FrameBuffer& frame, bool keep_on_gpu = false);
    /// One pixel of a layer. x and y count from the top left.
    Vec3 value_at(int x, int y, Layer layer, Denoiser denoiser = Denoiser::None);
    /// The image as it is now. Of `options`, those for finishing apply, and those for stopping go
    /// into the report.
    Result result(const Options& options);

    /// The newest table for the surface at `place`, which runs from (0, 0) at the whole image's top
    /// left to (1, 1). It is empty if the guide is off, has learned nothing yet or has no cell
    /// there.
    std::optional<GuideTable> guide_table(Vec2 place) const;

    /// Follows some paths of this view, which `fixed-k` does not cut off.
    Survey survey(uint32_t paths) const;
    /// Records the lanes of each step until the next `restart`. That slows rendering.
    void start_trace(uint32_t steps_per_bin = 1);
    UtilizationTrace trace() const;

private:
    std::unique_ptr<State> state_;
};

}  // namespace rekindle
