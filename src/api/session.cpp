#include "rekindle/session.h"

#include "api/result_data.h"
#include "rekindle/error.h"
#include "replay/pick.h"

namespace rekindle {

struct FrameBuffer::State {
    ImageSize size{0, 0};
    bool on_gpu = false;
    std::vector<Rgba8> host;
    std::shared_ptr<Device> device;  ///< kept alive for `buffer`
    Buffer<Rgba8> buffer;
};

FrameBuffer::FrameBuffer() : state_(std::make_unique<State>()) {}
FrameBuffer::FrameBuffer(FrameBuffer&& other) noexcept = default;
FrameBuffer& FrameBuffer::operator=(FrameBuffer&& other) noexcept = default;
FrameBuffer::~FrameBuffer() = default;

ImageSize FrameBuffer::size() const { return state_->size; }
bool FrameBuffer::on_gpu() const { return state_->on_gpu; }
const Rgba8* FrameBuffer::pixels() const {
    return state_->on_gpu ? state_->buffer.data() : state_->host.data();
}

struct Session::State {
    std::shared_ptr<const DeviceScene> scene;
    uint64_t revision;
    ResumableRender render;
    bool abandoned = false;  ///< a monitor threw, and left paths in flight

    /// For whatever traces rays. The film alone can always be read.
    ResumableRender& usable() {
        if (abandoned) throw Error("this session was abandoned during a render; start another");
        if (revision == scene->revision) return render;
        throw Error("the scene has changed since this session started; start another");
    }
};

Session Renderer::start(const Scene& scene, const Options& options) {
    const RenderSettings settings = resolve_settings(scene.description(), options);
    state_->follow(scene, options.albedo_scale);
    const std::shared_ptr<DeviceScene>& shared = state_->scene;
    // NOLINTNEXTLINE(modernize-make-unique): the render cannot be moved in
    return Session(std::unique_ptr<Session::State>(
        new Session::State{shared, shared->revision, {shared->compiled, settings}}));
}

std::optional<Pick> Renderer::pick(const Scene& scene, const Options& options, Vec2 place) {
    if (!(place.x >= 0 && place.x < 1 && place.y >= 0 && place.y < 1)) return {};
    const RenderSettings settings = resolve_settings(scene.description(), options);
    state_->follow(scene, options.albedo_scale);
    return rekindle::pick(state_->scene->compiled, settings.camera, settings.size.width,
                          settings.size.height, place);
}

Session::Session(std::unique_ptr<State> state) : state_(std::move(state)) {}
Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

void Session::render(uint32_t count, const Monitor& monitor) {
    RenderSession& session = state_->usable().session();
    session.require_room(count);
    state_->abandoned = true;
    session.render(count, monitor);
    state_->abandoned = false;
}

void Session::restart() { state_->usable().restart(); }

void Session::set_camera(const CameraDescription& camera) {
    Options options;
    options.own_camera = camera;
    state_->usable().set_camera(camera_for({}, options));
}

ImageSize Session::size() const {
    const Crop& crop = state_->render.session().settings().crop;
    return {crop.width, crop.height};
}

uint32_t Session::samples() const { return state_->render.session().samples(); }
uint32_t Session::paths_per_pass() const { return state_->render.session().paths_per_pass(); }
Noise Session::noise() const { return state_->render.session().noise(); }
RunReport Session::run() const { return state_->render.session().report(); }
std::optional<GuideReport> Session::guide() const {
    return state_->render.session().guidance().report();
}
Image Session::image() const { return state_->render.session().image(); }

Levels Session::paint(const Look& look, FrameBuffer& frame, bool keep_on_gpu) {
    PostProcessor& post_processor = state_->usable().post_processor();
    const std::shared_ptr<Device>& device = state_->scene->device;
    const Buffer<Rgba8>& pixels = post_processor.paint(look);
    const size_t bytes = pixels.size() * sizeof(Rgba8);

    FrameBuffer::State& to = *frame.state_;
    if (keep_on_gpu && device->info().backend == Backend::Cuda) {
        if (to.device != device || to.buffer.size() < pixels.size()) {
            to.buffer = {*device, pixels.size(), "the frame"};
            to.device = device;
        }
        device->copy(to.buffer.data(), pixels.data(), bytes);
        device->wait();
        to.on_gpu = true;
    } else {
        to.host.resize(pixels.size());
        device->download(to.host.data(), pixels.data(), bytes);
        to.on_gpu = false;
    }
    to.size = size();
    return post_processor.levels();
}

Vec3 Session::value_at(int x, int y, Layer layer, Denoiser denoiser) {
    if (x < 0 || x >= size().width || y < 0 || y >= size().height) {
        throw OptionError("that pixel is outside the image");
    }
    return state_->usable().post_processor().value_at(x, y, layer, denoiser);
}

Result Session::result(const Options& options) {
    check_request({.options = options});
    ResumableRender& render = state_->usable();
    RenderSettings settings = render.session().settings();
    Options& given = settings.given;
    given.noise = options.noise;
    given.seconds = options.seconds;
    given.tone_map = options.tone_map;
    given.exposure = options.exposure;
    given.auto_exposure = options.auto_exposure;
    given.denoiser = options.look().denoiser;
    given.layers = options.layers;
    return Result(make_result(*state_->scene, render, settings, run(), {}));
}

std::optional<GuideTable> Session::guide_table(Vec2 place) const {
    const RenderSession& session = state_->usable().session();
    if (session.guide() == nullptr) return {};
    const RenderSettings& settings = session.settings();
    const PickedSurface picked = pick_surface(session.scene(), settings.camera, settings.size.width,
                                              settings.size.height, place);
    if (!picked.found) return {};
    const std::optional<GuideCell> cell = session.guide()->cell_at(picked.position, picked.normal);
    if (!cell) return {};

    static_assert(GuideTable::side == guide_side);
    GuideTable table;
    for (uint32_t bin = 0; bin < guide_bins; ++bin) table.densities.push_back(cell->density(bin));
    for (uint32_t y = 0; y <= guide_side; ++y) {
        for (uint32_t x = 0; x <= guide_side; ++x) {
            table.corners.push_back(sample_disk(Vec2{float(x), float(y)} * (1.0F / guide_side)));
        }
    }
    return table;
}

Survey Session::survey(uint32_t paths) const { return state_->usable().session().survey(paths); }

void Session::start_trace(uint32_t steps_per_bin) {
    state_->usable().session().start_trace(std::max(steps_per_bin, 1U));
}

UtilizationTrace Session::trace() const { return state_->render.session().trace(); }

}  // namespace rekindle
