#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "rekindle/session.h"
#include "viewer/request.h"
#include "viewer/status.h"

namespace rekindle::viewer {

class InteractiveRenderer;

/// Runs an `InteractiveRenderer` on a thread of its own, which alone uses the device. No call here
/// waits for loading or rendering.
class RenderThread {
public:
    /// `wake` is called on that thread whenever there is news.
    RenderThread(const RenderRequest& arguments, std::function<void()> wake);
    RenderThread(const RenderThread&) = delete;
    RenderThread& operator=(const RenderThread&) = delete;
    ~RenderThread();

    /// Replaces any request that is still waiting. Returns how many have differed from the last.
    uint64_t submit(const Request& request);
    /// Runs after the requests that came before it.
    void post(std::function<void(InteractiveRenderer&)> task);
    /// The same, and the status says meanwhile that a scene is loading.
    void post_loading(std::function<void(InteractiveRenderer&)> task);

    /// Throws what ended the thread, such as a first scene that cannot be used.
    Status status() const;
    std::vector<Message> take_messages();

    /// Frames come in the host's memory, unless this asks that a GPU keep them.
    void keep_frames_on_gpu(bool wanted) { frames_on_gpu_ = wanted; }
    /// Shows `use` each side that has a new frame. Its pixels last until `use` returns.
    void take_frames(const std::function<void(size_t side, const FrameBuffer&)>& use);

private:
    struct Slot {
        FrameBuffer shown;
        FrameBuffer spare;  ///< painted while the interface may be reading the other
        bool fresh = false;
    };

    void run(const RenderRequest& arguments);
    void serve(InteractiveRenderer& renderer);
    void hand_over_frames(InteractiveRenderer& renderer);

    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::condition_variable asked_;
    Request request_;
    uint64_t requests_ = 0;
    std::vector<std::function<void(InteractiveRenderer&)>> tasks_;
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
