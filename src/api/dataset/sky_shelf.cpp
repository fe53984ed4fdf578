#include "api/dataset/sky_shelf.h"

#include <algorithm>

#include "import/import.h"
#include "render/identity.h"

namespace rekindle {

SkyShelf::SkyShelf(const DeviceOptions& device) : device_(open_device(device.name, 1)) {}

std::string SkyShelf::hash(const std::filesystem::path& file) {
    const std::scoped_lock lock(mutex_);
    if (!hashes_.contains(file)) hashes_.emplace(file, hash_file(file));
    return hashes_.at(file);
}

std::shared_ptr<const SkyTable> SkyShelf::table(const std::filesystem::path& file) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(tables_, file, &decltype(tables_)::value_type::first);
    if (found != tables_.end()) {
        tables_.splice(tables_.begin(), tables_, found);
        return tables_.front().second;
    }

    constexpr size_t room = size_t{2} << 30;
    for (auto entry = tables_.end(); entry != tables_.begin() && device_->usage().bytes > room;) {
        if ((--entry)->second.use_count() == 1) entry = tables_.erase(entry);
    }
    SceneDescription scene;
    set_sky_map(scene, file);
    tables_.emplace_front(file, std::make_shared<SkyTable>(*device_, scene));
    device_->wait();  // other streams will read it
    std::ranges::copy(scene.warnings, std::back_inserter(warnings_));
    return tables_.front().second;
}

std::vector<std::string> SkyShelf::take_warnings() {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    return lock ? std::exchange(warnings_, {}) : std::vector<std::string>();
}

}  // namespace rekindle
