#include "viewer/exports.h"

#include <fmt/core.h>

#include <algorithm>

#include "viewer/json.h"

namespace rekindle::viewer {
namespace {

namespace fs = std::filesystem;

fs::path with_suffix(const fs::path& file, const std::string& suffix) {
    return file.parent_path() / (file.stem().string() + suffix + file.extension().string());
}

fs::path for_side(const fs::path& image, const Race& race, size_t side) {
    return race.size() == 1 ? image : with_suffix(image, side == 0 ? "-left" : "-right");
}

/// The first of file, file-2, file-3, ... that is not `taken`.
template <class Taken>
fs::path first_free(const fs::path& file, Taken taken) {
    fs::path name = file;
    for (int number = 2; taken(name); ++number)
        name = with_suffix(file, fmt::format("-{}", number));
    return name;
}

bool is_there(const fs::path& file) { return fs::exists(fs::symlink_status(file)); }

}  // namespace

std::string render_commands(Race& race, const Request& request, const fs::path& image) {
    std::string lines;
    for (size_t side = 0; side < race.size(); ++side) {
        const Session& session = race.racer(side).session();
        lines += (side > 0 ? "\n" : "") + render_command(request, side, session.samples(),
                                                         session.run().max_depth,
                                                         for_side(image, race, side));
    }
    return lines;
}

std::vector<fs::path> save_images(Race& race, const Request& request, const fs::path& image) {
    const std::vector<Layer> layers = request.options_of(0).layers;
    const auto files_of = [&](const fs::path& name) {
        std::vector<fs::path> files;
        for (size_t side = 0; side < race.size(); ++side) {
            std::ranges::copy(image_files(for_side(name, race, side), layers),
                              std::back_inserter(files));
        }
        return files;
    };
    const fs::path name = first_free(image, [&](const fs::path& tried) {
        return std::ranges::any_of(files_of(tried), is_there);
    });

    for (size_t side = 0; side < race.size(); ++side) {
        race.racer(side)
            .session()
            .result(request.options_of(side))
            .save(for_side(name, race, side));
    }
    return files_of(name);
}

fs::path save_report(const std::string& report, const fs::path& file) {
    fs::path name = first_free(file, is_there);
    write_file(name, report);
    return name;
}

std::string report_of(Race& race, const Request& request) {
    const std::string command = render_commands(race, request, "image.png");
    Json whole;
    for (size_t side = 0; side < race.size(); ++side) {
        const Json report = Json::parse(
            race.racer(side).session().result(request.options_of(side)).report(command));
        if (side == 0) {
            whole = report;
        } else {
            whole["runs"].push_back(report["runs"][0]);
        }
    }
    return json_text(whole);
}

}  // namespace rekindle::viewer
