// What every reader needs while it fills a `SceneDescription`.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <set>

#include "core/vector.h"
#include "import/bitmap_file.h"
#include "import/files.h"
#include "import/import.h"
#include "rekindle/description.h"

namespace rekindle {

/// A line of a file, for messages.
struct Place {
    std::filesystem::path file;
    size_t line = 0;  ///< from 1, or 0 for the whole file

    /// Throws an `InputError`.
    [[noreturn]] void fail(const std::string& cause) const;
};

struct Warning {
    Place place;
    std::string message;
};

/// Textures are decoded after their materials were made. If some cannot be, this is thrown, and
/// `load_scene` reads the scene again without them.
struct UndecodableTextures : std::exception {
    std::map<std::filesystem::path, std::string> reasons;
};

class SceneBuilder {
public:
    /// Slow work that may run beside other such work, so it writes only to what is its own.
    using DeferredWork = std::function<std::vector<Warning>()>;

    explicit SceneBuilder(const std::filesystem::path& file, const ImportOptions& options = {});

    /// Lists a file among those that the scene is read from.
    void add_file(const std::filesystem::path& file);

    /// `finder.find`, which also lists what it finds. Not for use within deferred work.
    std::optional<std::filesystem::path> find(std::string_view reference, const Folders& folders);

    /// Records a warning. A message that repeats is given once, at its first place.
    void warn(const Place& place, const std::string& message);

    /// The bitmap of a file that the scene cannot do without, such as its sky. It is shared by all
    /// who ask, and is empty until `run_deferred`.
    BitmapId bitmap(const std::filesystem::path& file, BitmapUse use);

    /// Likewise for a texture. It is nothing, with a warning, if it cannot be decoded. An image
    /// within another file gives a name for messages, and `contents` that outlive `run_deferred`.
    std::optional<BitmapId> texture_bitmap(const Place& place, const std::filesystem::path& file,
                                           BitmapUse use,
                                           std::optional<std::string_view> contents = {});

    /// Likewise for a texture that is yet to be found, and may be missing.
    std::optional<BitmapId> find_texture(const Place& place, std::string_view reference,
                                         const Folders& folders, BitmapUse use);

    /// Sets the description's `corrected`. Deferred work may call it too.
    void mark_corrected() { std::atomic_ref(scene.corrected).store(true); }
    /// The pixels of all bitmaps that were asked for.
    uint64_t image_pixels() const { return pixels_; }

    /// Throws if the scene's grids have grown past their limit.
    void count_grid_values(uint64_t count);
    /// Throws if there are too many, or if it cannot be used.
    MediumId add_medium(Medium medium, const Place& place);

    void defer(DeferredWork work) { deferred_.push_back(std::move(work)); }

    /// Runs the deferred work on all cores. Its warnings, and the error that is thrown if any
    /// fail, are those of a run in order.
    void run_deferred();

    SceneDescription scene;
    FileFinder finder;

private:
    BitmapId request_bitmap(const std::filesystem::path& file, BitmapUse use,
                            std::optional<std::string_view> contents, bool essential);

    std::map<std::filesystem::path, std::string> undecodable_;
    std::vector<DeferredWork> deferred_;
    std::map<std::tuple<std::filesystem::path, BitmapUse, bool>, BitmapId> bitmaps_;
    uint64_t pixels_ = 0;  ///< of the bitmaps that were asked for
    uint64_t grid_values_ = 0;
    std::set<std::filesystem::path> files_;
    std::set<std::string> messages_;
};

}  // namespace rekindle
