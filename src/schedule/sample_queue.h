#pragma once

#include <functional>
#include <optional>

#include "film/film.h"
#include "parallel/active_blocks.h"
#include "rekindle/observer.h"
#include "schedule/pass_kernel.h"

namespace rekindle {

/// The paths that a scheduler has yet to start, handed out on the device in passes over a list of
/// pixels. The list has each pixel once, unless the tiles have been weighted.
class SampleQueue {
public:
    /// `corner` is where the film lies in the image. The film must outlive the queue.
    SampleQueue(const Film& film, Pixel corner, PixelShare share = {}, SamplePart part = {});

    /// From now on, a pass gives each tile as many samples as its weight, following those that the
    /// film holds now. A pass must not be longer than the film. No weights restore the plain list.
    void weigh(std::span<const uint32_t> weights);
    /// Leaves these tiles out of the plain list, from now on. It takes a flag for each, or none.
    void skip(const std::vector<bool>& tiles);
    uint32_t paths_per_pass() const { return paths_per_pass_; }

    /// Queues `count` passes. They count from the last `weigh`, or else from the first sample.
    void open(uint32_t first_pass, uint32_t count, Monitor monitor = {});

    /// Waits for the device, reports to the monitor, and returns how many paths have not started.
    uint64_t poll() {
        catch_up();
        return ask_monitor();
    }
    /// The two halves of `poll`. The first waits for the device.
    void catch_up();
    uint64_t ask_monitor();
    /// As of the last `poll`.
    uint64_t remaining() const { return end_ - next_; }

    QueueView view() const;
    /// A view that runs dry after `paths` more. Call `catch_up` before the next one.
    QueueView slice(uint64_t paths);

    /// How many passes are queued. They are fewer if the monitor stopped the run.
    uint32_t passes() const { return uint32_t((end_ - first_) / paths_per_pass_); }

private:
    void list_each_pixel();

    const Film* film_;
    Pixel corner_;
    PixelShare share_;
    SamplePart part_;
    std::vector<bool> skipped_;
    Buffer<Pixel> pixels_;
    uint32_t paths_per_pass_ = 0;
    Buffer<uint64_t> counter_;

    /// What only weighted passes need.
    struct Weighted {
        Buffer<uint32_t> weights;
        ActiveBlocks active_tiles;
        Buffer<Turn> turns;
    };
    std::optional<Weighted> weighted_;

    Monitor monitor_;
    uint64_t first_ = 0;
    uint64_t next_ = 0;
    uint64_t slice_end_ = 0;
    uint64_t end_ = 0;
};

}  // namespace rekindle
