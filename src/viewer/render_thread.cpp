#include "viewer/render_thread.h"

#include "viewer/interactive_renderer.h"

namespace rekindle::viewer {

RenderThread::RenderThread(const RenderRequest& arguments, std::function<void()> wake)
    : wake_(std::move(wake)), thread_([this, arguments] { run(arguments); }) {}

RenderThread::~RenderThread() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = outdated_ = true;
    }
    asked_.notify_one();
    thread_.join();
}

uint64_t RenderThread::submit(const Request& request) {
    const std::scoped_lock lock(mutex_);
    const Change change = change_between(request_, request);
    if (change == Change::Nothing) return requests_;
    if (change >= Change::Film) outdated_ = true;
    request_ = request;
    asked_.notify_one();
    return ++requests_;
}

void RenderThread::post(std::function<void(InteractiveRenderer&)> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    asked_.notify_one();
}

void RenderThread::post_loading(std::function<void(InteractiveRenderer&)> task) {
    post([this, load = std::move(task)](InteractiveRenderer& renderer) {
        {
            const std::scoped_lock lock(mutex_);
            status_.activity = Activity::Loading;
            ++status_.serial;
        }
        wake_();
        load(renderer);
    });
}

Status RenderThread::status() const {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    return status_;
}

std::vector<Message> RenderThread::take_messages() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(messages_, {});
}

void RenderThread::take_frames(const std::function<void(size_t, const FrameBuffer&)>& use) {
    const std::scoped_lock lock(frames_mutex_);
    for (size_t side = 0; side < slots_.size(); ++side) {
        if (std::exchange(slots_[side].fresh, false)) use(side, slots_[side].shown);
    }
}

void RenderThread::run(const RenderRequest& arguments) {
    try {
        InteractiveRenderer renderer(arguments);
        serve(renderer);
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
    }
    const std::scoped_lock lock(frames_mutex_);
    for (Slot& slot : slots_) slot = {};
    wake_();
}

void RenderThread::serve(InteractiveRenderer& renderer) {
    constexpr double seconds_between_watches = 0.25;
    // Abandoning a round costs a new session, so a short one is left to end by itself.
    constexpr double short_round = 0.06;
    uint64_t applied = 0;
    for (bool first = true;; first = false) {
        if (renderer.files_changed()) post_loading(&InteractiveRenderer::reload);
        const std::chrono::duration<double> rest(
            first ? 0 : renderer.next_work().value_or(seconds_between_watches));

        std::unique_lock lock(mutex_);
        const bool asked = asked_.wait_for(
            lock, rest, [&] { return closing_ || applied != requests_ || !tasks_.empty(); });
        if (closing_) return;
        if (!first && !asked && renderer.next_work() != 0) continue;
        const Request request = request_;
        const auto tasks = std::exchange(tasks_, {});
        applied = requests_;
        outdated_ = false;
        lock.unlock();

        renderer.apply(request);
        for (const auto& task : tasks) task(renderer);
        const Stopwatch round;
        renderer.work([&](uint64_t started) {
            if (outdated_ && round.seconds() > short_round) throw InteractiveRenderer::Abandoned();
            return started == 0 || !outdated_;
        });
        hand_over_frames(renderer);
        Status status = renderer.status();
        status.requests = applied;

        lock.lock();
        if (status.sides.empty()) {  // the last pictures are still on the screen
            status.sides = std::move(status_.sides);
            status.telemetry = std::move(status_.telemetry);
        }
        status.serial = status_.serial + 1;
        status_ = std::move(status);
        std::ranges::move(renderer.take_messages(), std::back_inserter(messages_));
        lock.unlock();
        wake_();
    }
}

void RenderThread::hand_over_frames(InteractiveRenderer& renderer) {
    for (size_t side = 0; side < slots_.size(); ++side) {
        Slot& slot = slots_[side];
        if (!renderer.paint(side, slot.spare, frames_on_gpu_)) continue;
        const std::scoped_lock lock(frames_mutex_);
        std::swap(slot.shown, slot.spare);
        slot.fresh = true;
    }
}

}  // namespace rekindle::viewer
