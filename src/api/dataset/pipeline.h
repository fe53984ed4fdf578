// The threads that render a data set.
//
//     workers:  read, decode, build, upload -> wait for a booth -> render each view
//     writers:                                                     tone map, encode, write
//
// A booth is a renderer, with its stream and its film. A GPU has several, so that one asset's
// kernels run while the host turns another's page. There are more workers than booths, so the next
// assets are on the device before a booth is free.
#pragma once

#include <thread>

#include "api/dataset/queues.h"
#include "api/dataset/sky_shelf.h"
#include "api/view_images.h"
#include "dataset/asset_folder.h"
#include "render/outline.h"

namespace rekindle {

class Pipeline {
public:
    /// All must outlive the pipeline. Throws `DeviceError`, and `InputError` for a lone sky.
    Pipeline(const DatasetRequest& request, const Recipe& recipe,
             std::span<const NamedAsset> assets);
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    ~Pipeline();

    const DeviceInfo& device() const { return booths_.front().device(); }

    void start();
    /// From any thread. Views that are rendered already are still written.
    void stop() { stopping_ = true; }

    /// What has happened since the last call.
    struct News {
        std::vector<AssetOutcome> outcomes;
        std::vector<std::string> warnings;  ///< that are of no one asset
        size_t skipped = 0;                 ///< of those outcomes
        size_t views = 0;                   ///< that were rendered
        bool ended = false;
        std::vector<std::exception_ptr> failures;  ///< that end it, being no asset's fault
    };
    /// Waits until the end, or for that long at most.
    News wait(std::chrono::milliseconds patience);

private:
    /// An asset from when it is taken until its last file is written.
    struct Job;
    struct RenderedView {
        std::shared_ptr<Job> job;
        const PlannedView* view;
        std::shared_ptr<const Result::Data> image;
        std::unique_ptr<MemoryBudget::Share> memory;
    };

    void work(Renderer& loader);
    const NamedAsset* take_asset();
    void do_asset(Renderer& loader, const NamedAsset& asset);
    /// Leaves the scene on the loader's device.
    RenderSettings load(Renderer::State& loader, Job& job, LoadOptions options,
                        std::shared_ptr<const SkyTable> sky) const;
    void render(Renderer::State& booth, const std::shared_ptr<Job>& job, RenderSettings settings,
                const Outline& outline);
    void write();
    /// Whoever does the job's last step writes its lists.
    void end_step(Job& job);
    void report(AssetOutcome outcome, bool skipped = false);
    /// Whatever `step` throws ends the run.
    void guarded(const std::function<void()>& step);

    const DatasetRequest* request_;
    const Recipe* recipe_;
    std::span<const NamedAsset> assets_;

    std::deque<Renderer> booths_, loaders_;
    int writers_ = 1;
    std::optional<SkyShelf> skies_;
    Channel<Renderer*> free_booths_;
    MemoryBudget scene_memory_, image_memory_;
    Channel<RenderedView> rendered_;
    std::atomic<bool> stopping_ = false;

    std::mutex taking_;
    size_t next_asset_ = 0;

    std::mutex news_mutex_;
    std::condition_variable ended_;
    News news_;
    std::jthread crew_;
};

}  // namespace rekindle
