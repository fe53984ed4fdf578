#include "api/dataset/pipeline.h"

#include <malloc.h>

#include <algorithm>

#include "api/run_summary.h"
#include "import/import.h"
#include "rekindle/error.h"
#include "scene/load_options.h"

namespace rekindle {
namespace {

constexpr size_t scene_budget = size_t{4} << 30;
constexpr size_t image_budget = size_t{256} << 20;
/// Each thread's heap would keep as much as its largest model took, and in time all meet the
/// largest.
constexpr int assets_between_trims = 16;

/// What a model may take while it loads. Its textures and meshes are often compressed.
size_t guess_bytes(const std::filesystem::path& file) {
    constexpr size_t expansion = 32;
    std::error_code error;
    const size_t bytes = std::filesystem::file_size(file, error);
    return error ? 0 : bytes * expansion;
}

size_t bytes_of(const DevelopedImage& image) {
    return (image.layers.size() + 1) * image.layers.at(Layer::Colour).pixels.size() * sizeof(Rgb);
}

/// Why an asset cannot be used, if `step` finds a reason. Any other failure goes on up.
std::optional<std::string> fault_in(const std::function<void()>& step) {
    try {
        step();
    } catch (const Error& error) {
        if (error.code() == ExitCode::Failed) throw;
        return error.what();
    } catch (const std::bad_alloc&) {
        return "there is not enough memory for it";
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

/// Lends a booth the loader's scene.
class Visit {
public:
    Visit(Channel<Renderer*>& booths, Renderer::State& loader)
        : booths_(&booths), booth_(booths.pop().value()) {
        state().scene = std::move(loader.scene);
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() {
        // Freeing the scene is slow, so the booth goes first.
        const std::shared_ptr<DeviceScene> scene = std::move(state().scene);
        booths_->push(booth_);
    }

    Renderer::State& state() const { return booth_->state(); }

private:
    Channel<Renderer*>* booths_;
    Renderer* booth_;
};

}  // namespace

struct Pipeline::Job {
    AssetOutcome outcome;
    std::optional<AssetFolder> folder = {};
    Json facts = Json::object();  ///< for the tops of its lists
    std::mutex mutex = {};
    std::atomic<size_t> steps_left = 1;  ///< the rendering, and each view that waits to be written

    /// Keeps each warning once.
    Observer listener() {
        return {.warning = [this](const std::string& text) {
            const std::scoped_lock lock(mutex);
            if (std::ranges::count(outcome.warnings, text) == 0) outcome.warnings.push_back(text);
        }};
    }
};

Pipeline::Pipeline(const DatasetRequest& request, const Recipe& recipe,
                   std::span<const NamedAsset> assets)
    : request_(&request),
      recipe_(&recipe),
      assets_(assets),
      scene_memory_(scene_budget),
      image_memory_(image_budget) {
    DeviceOptions options = request.render.device;
    const int cores = options.threads.value_or(omp_get_max_threads());
    options.threads = cores;
    const bool on_gpu = booths_.emplace_back(options).device().backend == Backend::Cuda;
    if (!on_gpu) options.name = "cpu";

    // A rank that took more than its share at the start would leave the others idle.
    const size_t ranks = request.team->size();
    const size_t share = std::max<size_t>((assets.size() + ranks - 1) / ranks, 1);
    const size_t workers =
        std::min<size_t>(share, on_gpu ? std::clamp(cores / 2, 4, 8) : std::min(cores, 2));
    const ImageSize size = *recipe.options().size;
    const bool small_film = int64_t{size.width} * size.height <= 1 << 21;
    while (on_gpu && small_film && booths_.size() < std::min<size_t>(workers, 3)) {
        booths_.emplace_back(options);
    }
    for (Renderer& booth : booths_) free_booths_.push(&booth);
    writers_ = std::clamp(cores / (on_gpu ? 2 : 8), on_gpu ? 2 : 1, 16);
    options.threads = std::max(cores / (on_gpu ? 4 : 2), 1);
    while (loaders_.size() < workers) loaders_.emplace_back(options);

    skies_.emplace(options);
    if (recipe.skies().size() == 1) skies_->table(recipe.skies().front());
}

Pipeline::~Pipeline() { stop(); }

void Pipeline::start() {
    crew_ = std::jthread([this] {
        std::vector<std::jthread> writers;
        guarded([&] {
            while (std::ssize(writers) < writers_) writers.emplace_back([this] { write(); });
            std::vector<std::jthread> workers;
            workers.reserve(loaders_.size());
            for (Renderer& loader : loaders_) {
                workers.emplace_back([this, own = &loader] { guarded([&] { work(*own); }); });
            }
        });
        rendered_.close();
        writers.clear();
        const std::scoped_lock lock(news_mutex_);
        news_.ended = true;
        ended_.notify_all();
    });
}

Pipeline::News Pipeline::wait(std::chrono::milliseconds patience) {
    std::unique_lock lock(news_mutex_);
    ended_.wait_for(lock, patience, [&] { return news_.ended; });
    news_.warnings = skies_->take_warnings();
    return std::exchange(news_, {});
}

void Pipeline::guarded(const std::function<void()>& step) {
    try {
        step();
    } catch (...) {
        stop();
        const std::scoped_lock lock(news_mutex_);
        news_.failures.push_back(std::current_exception());
    }
}

void Pipeline::report(AssetOutcome outcome, bool skipped) {
    const std::scoped_lock lock(news_mutex_);
    news_.outcomes.push_back(std::move(outcome));
    news_.skipped += skipped ? 1 : 0;
}

const NamedAsset* Pipeline::take_asset() {
    const std::scoped_lock lock(taking_);
    if (stopping_) return nullptr;
    const size_t index = request_->take_number ? request_->take_number() : next_asset_++;
    return index < assets_.size() ? &assets_[index] : nullptr;
}

void Pipeline::work(Renderer& loader) {
    const ThreadLimit limit(loader.state().threads);
    while (const NamedAsset* asset = take_asset()) {
        do_asset(loader, *asset);
        if ((asset - assets_.data()) % assets_between_trims == 0) ::malloc_trim(0);
    }
}

void Pipeline::do_asset(Renderer& loader, const NamedAsset& asset) {
    const auto job = std::make_shared<Job>();
    job->outcome = {asset.file, asset.folder};
    std::optional<std::string>& error = job->outcome.error;
    const LoadOptions options = recipe_->load_options(asset.folder);
    const std::string sky_hash = options.sky_map ? skies_->hash(*options.sky_map) : "";
    bool finished = false;
    error = fault_in([&] {
        finished = job->folder.emplace(request_->folder, asset, *recipe_, sky_hash).is_finished();
    });
    if (finished || error) return report(job->outcome, finished);

    const auto sky = options.sky_map ? skies_->table(*options.sky_map) : nullptr;
    MemoryBudget::Share memory(scene_memory_, guess_bytes(asset.file));
    if (stopping_) return;
    RenderSettings settings;
    error = fault_in([&] { settings = load(loader.state(), *job, options, sky); });
    if (error) {
        loader.state().scene.reset();
        loader.state().device->wait();  // a device that has failed is no fault of the asset
        return report(job->outcome);
    }
    memory.resize(loader.usage().bytes);
    const Outline outline(loader.state().scene->compiled);
    const Visit visit(free_booths_, loader.state());
    render(visit.state(), job, settings, outline);
}

RenderSettings Pipeline::load(Renderer::State& loader, Job& job, LoadOptions options,
                              std::shared_ptr<const SkyTable> sky) const {
    SceneDescription description = load_scene(find_scene(job.outcome.asset), {options.defines});
    if (sky) {
        replace_sky(description, {});
        job.facts["env"] = options.sky_map->filename().string();
    }
    if (options.sky_degrees != 0) job.facts["env_rotation"] = options.sky_degrees;
    apply_load_options(description, options);
    const Scene scene(std::move(description), SceneOrigin{job.outcome.asset, std::move(options)});
    RenderSettings settings = resolve_settings(scene.description(), recipe_->options());
    job.facts.update(names_json(scene, settings.given.layers));

    loader.follow(scene, settings.given.albedo_scale, std::move(sky));
    job.outcome.warnings = loader.scene->provenance.warnings;
    Paths inputs = request_->other_inputs;
    std::ranges::copy(recipe_->skies(), std::back_inserter(inputs));
    job.folder->open(scene.description(), inputs);
    return settings;
}

void Pipeline::render(Renderer::State& booth, const std::shared_ptr<Job>& job,
                      RenderSettings settings, const Outline& outline) {
    const ThreadLimit limit(booth.threads);
    booth.scene->compiled.hand_over(*booth.device);
    const std::vector<PlannedView>& views = job->folder->views();
    if (needs_common_exposure(settings.given, views.front())) {
        const float stops = common_exposure(booth.scene->compiled, settings, views);
        settings = with_exposure(settings, stops);
        job->facts["exposure"] = stops;
    }
    const Observer listener = job->listener();
    Messages messages(listener);
    GoalCallbacks callbacks;
    callbacks.interrupted = [this] { return stopping_.load(); };

    for (const PlannedView& planned : views) {
        if (planned.finished) continue;
        if (stopping_) return;
        RenderSettings own = settings_for(planned.view, settings);
        own.empty_tiles = outline.empty_tiles(own);
        std::unique_ptr<ResumableRender> film = booth.begin_render(own);
        const Ending ending = render_to_goal(film->session(), callbacks);
        if (ending == Ending::Interrupted) return;
        const RunReport run = film->session().report();
        const auto image = make_result(*booth.scene, *film, own, run, ending);
        booth.last_render = std::move(film);
        image->threads = 1;
        explain_run(run, own, ending, messages);
        auto memory = std::make_unique<MemoryBudget::Share>(image_memory_, bytes_of(image->image));
        ++job->steps_left;
        rendered_.push({job, &planned, image, std::move(memory)});
    }
    end_step(*job);
}

void Pipeline::write() {
    while (const std::optional<RenderedView> next = rendered_.pop()) {
        guarded([&] {
            AssetFolder& folder = *next->job->folder;
            folder.write(*next->view, [&] {
                save_view(next->image, *next->view, folder.path(), next->job->listener());
            });
            end_step(*next->job);
            const std::scoped_lock lock(news_mutex_);
            ++news_.views;
        });
    }
}

void Pipeline::end_step(Job& job) {
    if (--job.steps_left > 0) return;
    job.folder->finish(job.facts);
    report(std::move(job.outcome));
}

}  // namespace rekindle
