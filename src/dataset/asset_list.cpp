// Text files that name assets.
#include "import/files.h"
#include "import/text.h"
#include "rekindle/dataset.h"
#include "rekindle/error.h"

namespace rekindle {

Paths read_asset_list(const std::filesystem::path& file) {
    const std::string text = read_text(file);
    Paths assets;
    for (const std::string_view line : split(text, "\r\n")) {
        std::string_view name = trim(line);
        if (name.empty() || name.starts_with('#')) continue;
        if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) {
            name = name.substr(1, name.size() - 2);
        }
        const std::filesystem::path nearby = file.parent_path() / name;
        std::error_code ignored;
        const bool is_nearby =
            !std::filesystem::exists(name, ignored) && std::filesystem::exists(nearby, ignored);
        assets.push_back(is_nearby ? nearby : name);
    }
    if (assets.empty()) throw InputError(file, "it names no asset");
    return assets;
}

}  // namespace rekindle
