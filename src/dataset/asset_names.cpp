#include "dataset/asset_names.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "import/text.h"
#include "output/collisions.h"
#include "render/identity.h"
#include "report/report.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// A stem that JSON can hold, and that is neither hidden nor the name of an index.
std::string folder_stem(const fs::path& asset) {
    constexpr size_t longest = 80;  // of which each byte may become three
    std::string stem = asset.stem().string().substr(0, longest);
    std::ranges::replace_if(stem, [](uint8_t c) { return c < ' ' || c == 0x7f; }, '_');
    stem = Json::parse(to_text(Json(stem))).get<std::string>();
    return stem.empty() || stem.starts_with('.') || stem.ends_with(".jsonl") ? "_" + stem : stem;
}

}  // namespace

std::vector<NamedAsset> name_assets(const Paths& assets, std::span<const AssetOutcome> earlier) {
    const fs::path here = fs::current_path();
    const auto whole = [&](const fs::path& path) {
        return (here / path).lexically_normal().string();
    };
    std::map<std::string, NamedAsset> by_path;
    for (const fs::path& asset : assets) {
        NamedAsset& entry = by_path.try_emplace(whole(asset), NamedAsset{asset, ""}).first->second;
        entry.file = std::min(entry.file, asset);
    }

    // Some file systems ignore letter case, so these go by the name in lower case.
    std::set<std::string> kept;
    std::map<std::string, fs::path> others;
    for (const AssetOutcome& line : earlier) {
        const auto own = by_path.find(whole(line.asset));
        if (own == by_path.end()) {
            if (!line.error) others[lower_case(line.folder)] = line.asset;
        } else if (own->second.folder.empty() && line.folder.find('/') == std::string::npos &&
                   line.folder.starts_with(folder_stem(own->second.file)) &&
                   kept.insert(lower_case(line.folder)).second) {
            own->second.folder = line.folder;
        }
    }
    std::map<std::string, size_t> wishes;
    for (const auto& [path, asset] : by_path) ++wishes[lower_case(folder_stem(asset.file))];

    std::vector<NamedAsset> named;
    for (auto& entry : by_path) {
        NamedAsset& asset = entry.second;
        const auto is_taken = [&](const std::string& name) {
            const auto other = others.find(name);
            std::error_code ignored;
            return kept.contains(name) ||
                   (other != others.end() && fs::exists(other->second, ignored) &&
                    !same_file(other->second, asset.file));
        };
        if (asset.folder.empty()) {
            asset.folder = folder_stem(asset.file);
            const std::string key = lower_case(asset.folder);
            if (wishes[key] > 1 || is_taken(key)) {
                asset.folder += "-" + hash_of({{"asset", asset.file.lexically_normal()}});
            }
        }
        named.push_back(std::move(asset));
    }
    std::ranges::sort(named, {}, &NamedAsset::folder);
    return named;
}

}  // namespace rekindle
