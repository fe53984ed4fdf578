#include "viewer/engine.h"

#include <omp.h>

#include "viewer/studio.h"

namespace rekindle::viewer {

Engine::Engine(const SceneArguments& arguments, std::function<void()> wake)
    : wake_(std::move(wake)), thread_([this, arguments] { run(arguments); }) {}

Engine::~Engine() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = outdated_ = true;
    }
    asked_.notify_one();
    thread_.join();
}

uint64_t Engine::submit(const Request& request) {
    const std::scoped_lock lock(mutex_);
    const Change change = change_between(request_, request);
    if (change == Change::Nothing) return requests_;
    if (change >= Change::Film) outdated_ = true;
    request_ = request;
    asked_.notify_one();
    return ++requests_;
}

void Engine::post(std::function<void(Studio&)> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    asked_.notify_one();
}

void Engine::post_loading(std::function<void(Studio&)> task) {
    post([this, load = std::move(task)](Studio& studio) {
        {
            const std::scoped_lock lock(mutex_);
            status_.activity = Activity::Loading;
            ++status_.serial;
        }
        wake_();
        load(studio);
    });
}

Status Engine::status() const {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    return status_;
}

std::vector<Message> Engine::take_messages() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(messages_, {});
}

void Engine::take_frames(const std::function<void(size_t, const Frame&)>& use) {
    const std::scoped_lock lock(frames_mutex_);
    for (size_t side = 0; side < slots_.size(); ++side) {
        if (std::exchange(slots_[side].fresh, false)) use(side, slots_[side].frame);
    }
}

void Engine::run(const SceneArguments& arguments) {
    std::unique_ptr<Device> device;
    try {
        if (arguments.device.threads > 0) omp_set_num_threads(arguments.device.threads);
        device = open_device(arguments.device.name, arguments.device.threads);
        Studio studio(*device, arguments);
        serve(*device, studio);
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
    }
    const std::scoped_lock lock(frames_mutex_);
    for (Slot& slot : slots_) slot = {};
    wake_();
}

void Engine::serve(Device& device, Studio& studio) {
    constexpr double seconds_between_watches = 0.25;
    // Abandoning a round costs a new session, so a short one is left to end by itself.
    constexpr double short_round = 0.06;
    uint64_t applied = 0;
    for (bool first = true;; first = false) {
        if (studio.files_changed()) post_loading(&Studio::reload);
        const std::chrono::duration<double> rest(
            first ? 0 : studio.next_work().value_or(seconds_between_watches));

        std::unique_lock lock(mutex_);
        const bool asked = asked_.wait_for(
            lock, rest, [&] { return closing_ || applied != requests_ || !tasks_.empty(); });
        if (closing_) return;
        if (!first && !asked && studio.next_work() != 0) continue;
        const Request request = request_;
        const auto tasks = std::exchange(tasks_, {});
        applied = requests_;
        outdated_ = false;
        lock.unlock();

        studio.apply(request);
        for (const auto& task : tasks) task(studio);
        const Stopwatch round;
        studio.work([&](uint64_t started) {
            if (outdated_ && round.seconds() > short_round) throw Studio::Abandoned();
            return started == 0 || !outdated_;
        });
        studio.paint([&](size_t side, const Buffer<Rgba8>& pixels, ImageSize size) {
            hand_over(device, side, pixels, size);
        });
        Status status = studio.status();
        status.requests = applied;

        lock.lock();
        if (status.sides.empty()) {  // the last pictures are still on the screen
            status.sides = std::move(status_.sides);
            status.telemetry = std::move(status_.telemetry);
        }
        status.serial = status_.serial + 1;
        status_ = std::move(status);
        std::ranges::move(studio.take_messages(), std::back_inserter(messages_));
        lock.unlock();
        wake_();
    }
}

void Engine::hand_over(Device& device, size_t side, const Buffer<Rgba8>& pixels, ImageSize size) {
    const std::scoped_lock lock(frames_mutex_);
    Slot& slot = slots_.at(side);
    const size_t bytes = pixels.size() * sizeof(Rgba8);
    slot.fresh = false;
    if (frames_on_gpu_ && device.info().backend == Backend::Cuda) {
        if (slot.device.size() < pixels.size()) slot.device = {device, pixels.size(), "the frame"};
        device.copy(slot.device.data(), pixels.data(), bytes);
        device.wait();
        slot.frame = {size, slot.device.data(), true};
    } else {
        slot.host.resize(pixels.size());
        device.download(slot.host.data(), pixels.data(), bytes);
        slot.frame = {size, slot.host.data(), false};
    }
    slot.fresh = true;
}

}  // namespace rekindle::viewer
