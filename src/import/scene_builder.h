// What every reader needs while it fills a `SceneDescription`.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "core/vector.h"
#include "import/files.h"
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

enum class BitmapUse : uint8_t { Colour, Raw, Opacity };

class SceneBuilder {
public:
    /// Slow work that may run beside other such work, so it writes only to what is its own.
    using DeferredWork = std::function<std::vector<Warning>()>;

    explicit SceneBuilder(const std::filesystem::path& file);

    /// Lists a file among those that the scene is read from.
    void add_file(const std::filesystem::path& file);

    /// `finder.find`, which also lists what it finds. Not for use within deferred work.
    std::optional<std::filesystem::path> find(std::string_view reference, const Folders& folders);

    /// Records a warning. A message that repeats is given once, at its first place.
    void warn(const Place& place, const std::string& message);

    /// The bitmap of this file, shared by all who ask. It is empty until `run_deferred`.
    BitmapId bitmap(const std::filesystem::path& file, BitmapUse use);

    /// Counts an image against the scene's limit, before any is decoded. `bitmap` does this itself.
    void count_image(const std::filesystem::path& file,
                     std::optional<std::string_view> contents = {});

    void defer(DeferredWork work) { deferred_.push_back(std::move(work)); }

    /// Runs the deferred work on all cores. Its warnings, and the error that is thrown if any
    /// fail, are those of a run in order.
    void run_deferred();

    SceneDescription scene;
    FileFinder finder;

private:
    std::vector<DeferredWork> deferred_;
    std::map<std::pair<std::filesystem::path, BitmapUse>, BitmapId> bitmaps_;
    uint64_t pixels_ = 0;  ///< of the bitmaps that were asked for
    std::set<std::filesystem::path> files_;
    std::set<std::string> messages_;
};

}  // namespace rekindle
