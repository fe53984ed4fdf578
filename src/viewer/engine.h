#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "film/srgb.h"
#include "viewer/request.h"
#include "viewer/status.h"

namespace rekindle::viewer {

class Studio;

/// A side's newest picture, row by row from the top left.
struct Frame {
    ImageSize size;
    const Rgba8* pixels = nullptr;
    bool on_gpu = false;
};

/// Runs a `Studio` on a thread of its own, which alone uses the device. No call here waits for
/// loading or rendering.
class Engine {
public:
    /// `wake` is called on that thread whenever there is news.
    Engine(const SceneArguments& arguments, std::function<void()> wake);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    /// Replaces any request that is still waiting. Returns how many have differed from the last.
    uint64_t submit(const Request& request);
    /// Runs after the requests that came before it.
    void post(std::function<void(Studio&)> task);
    /// The same, and the status says meanwhile that a scene is loading.
    void post_loading(std::function<void(Studio&)> task);

    /// Throws what ended the thread, such as a first scene that cannot be used.
    Status status() const;
    std::vector<Message> take_messages();

    /// Frames come in the host's memory, unless this asks that a GPU keep them.
    void keep_frames_on_gpu(bool wanted) { frames_on_gpu_ = wanted; }
    /// Shows `use` each side that has a new frame. Its pixels last until `use` returns.
    void take_frames(const std::function<void(size_t side, const Frame&)>& use);

private:
    struct Slot {
        Frame frame;
        Buffer<Rgba8> device;
        std::vector<Rgba8> host;
        bool fresh = false;
    };

    void run(const SceneArguments& arguments);
    void serve(Device& device, Studio& studio);
    void hand_over(Device& device, size_t side, const Buffer<Rgba8>& pixels, ImageSize size);

    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::condition_variable asked_;
    Request request_;
    uint64_t requests_ = 0;
    std::vector<std::function<void(Studio&)>> tasks_;
    Status status_;
    std::vector<Message> messages_;
    std::exception_ptr failure_;
    std::atomic<bool> outdated_ = false;  ///< the round that is running will never be shown
    bool closing_ = false;

    std::mutex frames_mutex_;
    std::array<Slot, 2> slots_;
    std::atomic<bool> frames_on_gpu_ = false;
    std::thread thread_;
};

}  // namespace rekindle::viewer
