// All that can be chosen about a render. docs/command-line.md gives each option's meaning and
// limit.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "rekindle/description.h"
#include "rekindle/look.h"
#include "rekindle/path_options.h"
#include "rekindle/schedulers.h"

namespace rekindle {

inline constexpr int max_image_side = 32768;
inline constexpr int64_t max_film_pixels = int64_t{1} << 27;
inline constexpr uint32_t max_samples = 1U << 24;
inline constexpr uint32_t max_finite_depth = 1'000'000;
inline constexpr uint32_t max_parts = 1U << 20;

inline constexpr uint32_t default_roulette_depth = 3;
inline constexpr double default_bias = 0.01;

struct ImageSize {
    int width = 1280;
    int height = 720;

    bool operator==(const ImageSize&) const = default;
};

struct LookAt {
    Vec3d eye, target, up{0, 1, 0};

    bool operator==(const LookAt&) const = default;
};

/// Whether a pilot run learns where the light comes from, and which paths are worth following.
/// `Auto` decides from the scene, the view and the image's size, and is off if `roulette_depth` is
/// given, in a comparison, and for a checkpoint that was made without the guide.
enum class GuideMode : uint8_t { Auto, On, Off };
inline constexpr std::array<std::string_view, 3> guide_mode_names = {"auto", "on", "off"};

/// An option overrides the scene's own settings, which override the defaults. Depths may be
/// `no_limit`. A value past its limit gives an `OptionError` when it is used.
struct Options : PathOptions {
    std::optional<ImageSize> size;
    std::optional<Crop> crop;
    std::optional<uint32_t> spp;
    std::optional<PixelFilter> filter;
    std::optional<uint32_t> max_depth;
    std::optional<uint32_t> roulette_depth;
    GuideMode guide = GuideMode::Auto;
    /// Multiplies diffuse and metallic reflectances, which then stop at 0.95.
    float albedo_scale = 1;

    // With a noise or a time to stop at, `spp` is only a cap.
    std::optional<double> noise;
    std::optional<double> seconds;
    bool adaptive = false;

    // The first two choose a camera, and the others change it.
    /// The scene's, by name or by number from 0, or "auto" for one that frames all of it.
    std::optional<std::string> camera;
    std::optional<CameraDescription> own_camera;  ///< in place of the scene's
    std::optional<LookAt> look_at;
    std::optional<double> fov_degrees;  ///< across the image's width
    std::optional<double> view_width;   ///< what an orthographic camera sees across it
    std::optional<double> aperture_radius;
    std::optional<double> focus_distance;

    // These change no byte of the image, except that `fixed-k` loses the light beyond K segments.
    /// By default `persistent`. A CPU simulates its warps only if it is named, or has a `pool`.
    std::optional<std::string> scheduler;
    std::optional<uint32_t> pool;  ///< paths in flight
    std::string count_with = "grid-stride";
    std::optional<uint32_t> fixed_k;
    std::optional<double> bias;  ///< the share of the light that `fixed-k` may lose

    // The tone map and the exposure apply only to 8-bit pictures.
    ToneMap tone_map = ToneMap::Srgb;
    float exposure = 0;  ///< in stops
    bool auto_exposure = false;
    bool denoise = false;              ///< with the best denoiser in this build
    std::optional<Denoiser> denoiser;  ///< with this one
    std::vector<Layer> layers;         ///< beside the colour

    std::optional<std::filesystem::path> checkpoint;
    bool resume = false;
    std::optional<double> checkpoint_seconds;  ///< between saves
    SamplePart part;

    const SchedulerKind& scheduler_kind() const {
        return scheduler_named(scheduler ? *scheduler : default_scheduler);
    }
    /// The cut-off of `fixed-k`, if it was set directly or as a depth limit.
    std::optional<uint32_t> given_k() const {
        return fixed_k || max_depth == no_limit ? fixed_k : max_depth;
    }
    /// How the colour is shown, with the denoiser decided.
    Look look() const;
};

struct DeviceOptions {
    /// "auto" takes the first GPU if there is one. The others are "cpu", "cuda" and "cuda:N".
    std::string name = "auto";
    std::optional<int> threads = {};  ///< of the CPU, for loading too; by default all
};

/// Many views of one scene: either those of a file, or a turntable.
struct ViewOptions {
    std::optional<std::filesystem::path> file;  ///< a NeRF transforms.json
    std::optional<uint32_t> turntable;          ///< how many cameras stand in the circle
    std::vector<std::string> formats;           ///< such as ".png"

    bool given() const { return file || turntable; }
};

/// Where the cameras of a data set stand: all around, above the horizon, or in one circle.
enum class CameraLayout : uint8_t { Sphere, Upper, Ring };

/// How many views each of NeRF's three splits has.
struct Splits {
    uint32_t train = 0, val = 0, test = 0;
};

/// Every `count`-th asset in the order of their folders' names, from number `index` on.
struct Shard {
    uint32_t index = 0;  ///< from 0
    uint32_t count = 1;
};

/// What `render_dataset` does with each asset.
struct DatasetOptions {
    std::optional<uint32_t> cameras;  ///< by default 24
    std::optional<Splits> splits;     ///< in place of `cameras`: the layout of NeRF's Blender sets
    CameraLayout layout = CameraLayout::Sphere;
    std::optional<double> distance;  ///< from the origin; by default all of any asset is in view
    bool spin_sky = false;           ///< turns each asset's sky by a seeded angle
    Shard shard;
};

/// Throws what rendering would for options that are past a limit or do not fit the scene.
void check_options(const SceneDescription& scene, const Options& options);

/// The camera that these options make of the scene's. Throws `OptionError` if they do not fit it.
CameraDescription camera_for(const SceneDescription& scene, const Options& options);

/// Half the image's width: one unit in front of a perspective camera, or anywhere in front of an
/// orthographic one.
double half_view_width(const CameraDescription& camera, ImageSize size);

}  // namespace rekindle
