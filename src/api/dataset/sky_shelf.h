#pragma once

#include <list>
#include <map>
#include <mutex>

#include "rekindle/options.h"
#include "scene/sky_table.h"

namespace rekindle {

/// The skies of a data set. Each is read once and stays on the device, for as long as the shelf has
/// room. Any thread may call it.
class SkyShelf {
public:
    explicit SkyShelf(const DeviceOptions& device);

    /// These two throw `InputError`.
    std::string hash(const std::filesystem::path& file);
    /// The table must not outlive the shelf.
    std::shared_ptr<const SkyTable> table(const std::filesystem::path& file);

    /// What reading the skies has given rise to since the last call.
    std::vector<std::string> take_warnings();

private:
    std::mutex mutex_;
    std::unique_ptr<Device> device_;
    std::map<std::filesystem::path, std::string> hashes_;
    /// The one that was used last comes first.
    std::list<std::pair<std::filesystem::path, std::shared_ptr<const SkyTable>>> tables_;
    std::vector<std::string> warnings_;
};

}  // namespace rekindle
