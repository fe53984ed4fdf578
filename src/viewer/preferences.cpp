#include "viewer/preferences.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "rekindle/error.h"
#include "rekindle/files.h"
#include "viewer/json.h"

namespace rekindle::viewer {

namespace fs = std::filesystem;

constexpr int format_version = 1;

fs::path preferences_file() {
    const auto folder = [](const char* variable) {
        const char* value = std::getenv(variable);
        return fs::path(value != nullptr ? value : "");
    };
    for (const fs::path& base : {folder("XDG_CONFIG_HOME"), folder("HOME") / ".config"}) {
        if (base.is_absolute()) return base / "rekindle/viewer.json";
    }
    return {};
}

Preferences read_preferences(const fs::path& file) {
    Preferences read;
    std::ifstream stream(file);
    if (!stream) return read;
    try {
        const Json json = Json::parse(stream);
        if (json.at("version") != format_version) throw InputError(file, "its version is not 1");
        const auto number = [&](const char* key, double otherwise, double low, double high) {
            return std::clamp(json.value(key, otherwise), low, high);
        };
        read.window = {
            int(number("width", read.window.width, smallest_window.width, largest_window.width)),
            int(number("height", read.window.height, smallest_window.height,
                       largest_window.height))};
        read.panels = json.value("panels", read.panels);
        read.interface_scale = float(number("interface_scale", 0, 0, 4));
        read.divider = float(number("divider", read.divider, 0, 1));
    } catch (const Json::exception& error) {
        throw InputError(file, error.what());
    } catch (const std::ios::failure& error) {
        throw InputError(file, error.what());
    }
    return read;
}

void write_preferences(const fs::path& file, const Preferences& preferences) {
    fs::create_directories(file.parent_path());
    write_file(file, json_text({{"version", format_version},
                                {"width", preferences.window.width},
                                {"height", preferences.window.height},
                                {"panels", preferences.panels},
                                {"interface_scale", preferences.interface_scale},
                                {"divider", preferences.divider}}));
}

}  // namespace rekindle::viewer
