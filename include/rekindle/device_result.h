// A finished image that stays where it was rendered, for programs that go on with it there.
#pragma once

#include "rekindle/renderer.h"

namespace rekindle {

/// A layer in a device's memory: rows from the top, pixels from the left, and then channels, with
/// no gaps. It is complete, so any stream may read it at once. Copies share the memory, which lasts
/// as long as one of them does. Any thread may let go of it.
struct DeviceArray {
    std::shared_ptr<void> data;
    ImageSize size;
    /// 4 for the colours of a transparent image, 1 for a number or an id, and otherwise 3.
    int channels = 3;
    bool holds_ids = false;  ///< then its values are `uint32_t`, and otherwise `float`
    std::optional<int> gpu;  ///< the N of "cuda:N"; empty if it is in the host's memory

    size_t value_count() const { return size_t(size.width) * size.height * channels; }
};

/// Like a `Result`, it needs neither its scene nor its renderer, and any thread may use it.
class DeviceResult {
public:
    struct Data;
    explicit DeviceResult(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    /// The colour, and then those that were asked for.
    std::vector<Layer> layers() const;
    /// Throws `OptionError` for any other.
    const DeviceArray& layer(Layer layer) const;

    /// Copies a layer to the host. `values` must have room for all of it.
    void download(Layer layer, void* values) const;
    /// What `Renderer::render` would have returned.
    Result download() const;
    /// The same with no layers, which costs nothing. Its report lacks the names of ids.
    Result without_pixels() const;

private:
    std::shared_ptr<const Data> data_;
};

/// `Renderer::render`, but no pixel goes to the host unless Open Image Denoise or a checkpoint
/// needs it there. In a team, only rank 0 gets layers.
DeviceResult render_on_device(Renderer& renderer, const Scene& scene, const Options& options = {},
                              const Observer& observer = {});

}  // namespace rekindle
